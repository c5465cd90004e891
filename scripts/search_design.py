from job import Job

from beadwork.config.models import planning_model
from beadwork.planning.people import expected_people
from beadwork.planning.search import PEOPLE, Judge, find_design
from beadwork.planning.sequences import as_table
from beadwork.randomness import stream

with Job() as job:
    planning, rng = job.params.planning, stream(job.params.seed, "design")
    model = planning_model(planning, planning["rules"])
    limits = planning["design"] | ({"min_plausibility": 0} if job.wildcards.unrestricted else {})
    people = expected_people(model, planning["population"], job.table("pilot"), PEOPLE, rng)
    design = find_design(Judge(model, people, planning["parameters"]), limits, rng)
    job.write(design=as_table(design, limits["colours"]))
