from job import Job

from beadwork.analysis.cross_validation import between_people, within_people
from beadwork.config.models import configured_models

with Job() as job:
    responses, models = job.table("responses"), configured_models(**job.params.models)
    job.write(
        between=between_people(responses, job.share(models)),
        within=within_people(job.share_of_people(responses), models),
    )
