from job import Job

from beadwork.analysis.comparison import focal_model
from beadwork.analysis.recovery import model_recovery, parameter_recovery, recovered_correlations
from beadwork.config.models import configured_models

with Job() as job:
    recovered = job.table("recovered")
    focal = focal_model(job.table("fits"), configured_models(**job.params.models), job.params.focus)
    job.write(
        recovered=recovered,
        parameter_recovery=parameter_recovery(recovered, focal, job.params.poor_below),
        recovered_correlations=recovered_correlations(recovered),
        model_recovery=model_recovery(job.table("selected")),
    )
