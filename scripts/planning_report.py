from pathlib import Path

from job import Job

from beadwork.report.planning import planning_report
from beadwork.writing import write_text

with Job() as job:
    page = Path(job.rule.output.html)
    write_text(planning_report(page.parent, job.params.settings), page)
