import shutil
from pathlib import Path

from job import Job

from beadwork.writing import replacing

with Job() as job:
    for table, path in job.rule.output.items():
        with replacing(path) as scratch:
            shutil.copyfile(Path(job.rule.input[0], f"{table}.csv"), scratch)
