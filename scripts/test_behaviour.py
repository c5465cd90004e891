from job import Job

from beadwork.analysis.model_free import closing_strategies, norm_table, study_statistics, update_table

with Job() as job:
    behaviour, traits, updates = map(job.table, ("behaviour", "traits", "person_updates"))
    job.write(
        statistics=study_statistics(behaviour, updates, traits, job.params.covariates, job.params.norms),
        updates=update_table(updates),
        norms=norm_table(traits, job.params.norms, job.params.high_aq),
        closing_block=closing_strategies(job.table("closing_responses")),
    )
