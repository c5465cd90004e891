from job import Job

from beadwork.analysis.comparison import duplicates
from beadwork.analysis.predictions import predictive_checks
from beadwork.config.models import configured_models

with Job() as job:
    fits, models = job.table("fits"), configured_models(**job.params.models)
    copies = duplicates(fits, models)
    distinct = [model for model in models if model.name not in copies]
    job.write(**predictive_checks(job.table("responses"), fits, distinct, job.params.models["step"], job.params.seed))
