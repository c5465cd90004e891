from job import Job

from beadwork.config.models import configured_models
from beadwork.fitting.estimates import estimate_responses

with Job() as job:
    models, hierarchical = configured_models(**job.params.models), job.params.estimates == "hierarchical"
    job.write(estimates=estimate_responses(job.table("responses"), job.table("fits"), models, hierarchical))
