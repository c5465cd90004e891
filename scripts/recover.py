from job import Job

from beadwork.analysis.comparison import duplicates, focal_model
from beadwork.analysis.recovery import recover
from beadwork.config.models import configured_models

with Job() as job:
    fits, models = job.table("fits"), configured_models(**job.params.models)
    focal = focal_model(fits, models, job.params.focus)
    distinct = [model for model in models if model is focal or model.name not in duplicates(fits, models)]
    job.write(**recover(job.table("responses"), fits, distinct, job.share(distinct), focal, dict(job.params.items())))
