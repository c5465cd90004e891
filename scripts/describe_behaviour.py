from job import Job

from beadwork.analysis.behaviour import describe_behaviour
from beadwork.analysis.splits import updates_by_person
from beadwork.models.layout import Layout

with Job() as job:
    layout = Layout(job.table("responses"))
    job.write(**describe_behaviour(layout.trials, layout.participants, job.params.step))
    job.write(person_updates=updates_by_person(layout.trials, layout.participants))
