from pathlib import Path

from job import Job

from beadwork.experiment import build_task, task_settings

with Job() as job:
    design = job.rule.input.design
    settings = task_settings(job.params.jars, job.params.task, Path(design) if design else None)
    build_task(settings, Path(job.rule.output.page).parent)
