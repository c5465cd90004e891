from job import Job

from beadwork.analysis.subsets import fit_subsets
from beadwork.config.models import configured_models

with Job() as job:
    job.write(halves=fit_subsets(job.share_of_people(job.table("responses")), configured_models(**job.params.models)))
