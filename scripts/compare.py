from job import Job

from beadwork.analysis.comparison import compare, focal_model
from beadwork.config.models import configured_models

with Job() as job:
    fits, models = job.table("fits"), configured_models(**job.params.models)
    focal = focal_model(fits, models, job.params.focus)
    job.write(comparison=compare(fits, job.table("between"), job.table("within"), models, focal))
