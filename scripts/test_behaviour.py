from job import Job

from beadwork.analysis.model_free import closing_strategies, norm_table, study_statistics

with Job() as job:
    traits = job.table("traits")
    job.write(
        statistics=study_statistics(job.table("behaviour"), traits, job.params.covariates, job.params.norms),
        norms=norm_table(traits, job.params.norms, job.params.high_aq),
        closing_block=closing_strategies(job.table("closing_responses")),
    )
