from job import Job

from beadwork.analysis.predictions import predictive_checks
from beadwork.config.models import configured_models

with Job() as job:
    models = configured_models(**job.params.models)
    job.write(**predictive_checks(job.table("responses"), job.table("fits"), models, job.params.seed))
