from job import Job

from beadwork.config.models import configured_models
from beadwork.fitting.tables import fit_responses

with Job() as job:
    job.write(fits=fit_responses(job.share_of_people(job.table("responses")), configured_models(**job.params.models)))
