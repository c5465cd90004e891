from job import Job

from beadwork.config.models import planning_model
from beadwork.planning.people import expected_people
from beadwork.planning.sequences import from_table
from beadwork.planning.trial_run import design_recovery
from beadwork.randomness import stream

with Job() as job:
    planning, rng = job.params.planning, stream(job.params.seed, "fresh people")
    model, table = planning_model(planning, planning["rules"]), job.table("design")
    truth = expected_people(model, planning["population"], job.table("pilot"), planning["people"], rng)
    job.write(
        recovery=design_recovery(model, job.wildcards.design, from_table(table) if len(table) else [], truth, rng)
    )
