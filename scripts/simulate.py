from pathlib import Path

from job import Job

from beadwork.config.models import configured_models
from beadwork.randomness import stream
from beadwork.simulated.exports import write_exports

with Job() as job:
    study = job.params.study
    (model,) = configured_models([study["simulate"]["model"]], "slider", 0.01, study["rules"])
    folder = Path(job.rule.output.survey).parent
    write_exports(folder, study, model, stream(job.params.seed, "exports", job.wildcards.study))
