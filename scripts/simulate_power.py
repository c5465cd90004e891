from job import Job

from beadwork.config.models import planning_model
from beadwork.planning.people import expected_people
from beadwork.planning.sample_size import session_power
from beadwork.planning.sequences import from_table
from beadwork.randomness import stream

with Job() as job:
    planning, rng = job.params.planning, stream(job.params.seed, "power")
    model, design = planning_model(planning, planning["rules"]), from_table(job.table("design"))
    truth = expected_people(model, planning["population"], job.table("pilot"), planning["people"], rng)
    job.write(curves=session_power(model, design, int(job.wildcards.sequences), truth, planning["sample"], rng))
