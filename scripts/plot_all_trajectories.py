from job import Job

from beadwork.figures.output import write_pages
from beadwork.figures.trajectories import all_pages

with Job() as job:
    pages = all_pages(job.table("prediction_errors"), job.table("predictions"))
    write_pages(pages, job.rule.output.pdf, job.params.simulated)
