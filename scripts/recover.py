from job import Job

from beadwork.analysis.comparison import duplicates, focal_model
from beadwork.analysis.recovery import recover
from beadwork.config.models import configured_models

with Job() as job:
    fits, models = job.table("fits"), configured_models(**job.params.models)
    focal, copies = focal_model(fits, models, job.params.focus), list(duplicates(fits, models))
    # A copy of another model is left out. If it is the focal one, its parameters are still recovered.
    needed = [model for model in models if model is focal or model.name not in copies]
    found = recover(job.table("responses"), fits, needed, job.share(needed), focal, dict(job.params.items()))
    job.write(recovered=found["recovered"], selected=found["selected"].query("simulated not in @copies"))
