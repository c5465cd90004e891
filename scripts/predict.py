from job import Job

from beadwork.analysis.comparison import focal_model
from beadwork.analysis.predictions import predict_draws
from beadwork.config.models import configured_models

with Job() as job:
    fits, models = job.table("fits"), configured_models(**job.params.models)
    job.write(**predict_draws(job.table("responses"), fits, models, focal_model(fits, models, job.params.focus)))
