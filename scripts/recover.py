from job import Job

from beadwork.analysis.comparison import focal_model
from beadwork.analysis.recovery import recover
from beadwork.config.models import configured_models

with Job() as job:
    fits, models = job.table("fits"), configured_models(**job.params.models)
    focal = focal_model(fits, models, job.params.focus)
    job.write(**recover(job.table("responses"), fits, models, job.share(models), focal, dict(job.params.items())))
