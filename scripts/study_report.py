from pathlib import Path

from job import Job

from beadwork.report.study import study_report
from beadwork.writing import write_text

with Job() as job:
    page = Path(job.rule.output.html)
    write_text(study_report(page.parent, job.params.settings), page)
