from job import Job

from beadwork.figures.output import draw
from beadwork.plumbing import catalogue

with Job() as job:
    entry = catalogue.figures(job.params.level)[job.wildcards.figure]
    tables = {name: job.table(name) for name in entry.sources("")}
    draw(entry, tables, job.rule.output.png, job.rule.output.pdf, job.params.simulated)
