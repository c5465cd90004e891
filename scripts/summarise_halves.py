from job import Job

from beadwork.analysis.comparison import scores_by
from beadwork.analysis.reliability import split_half
from beadwork.config.models import configured_models

with Job() as job:
    fits = job.table("halves")
    job.write(
        halves=scores_by(fits[fits["half"].isin(["first", "second"])], "half"),
        reliability=split_half(fits, configured_models(**job.params.models)),
    )
