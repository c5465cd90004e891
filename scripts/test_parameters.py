from job import Job

from beadwork.analysis.traits import parameter_tests

with Job() as job:
    estimates, recovery, fits, traits = map(job.table, ("estimates", "parameter_recovery", "fits", "traits"))
    settings = job.params.tests | {"covariates": job.params.covariates, "seed": job.params.seed}
    job.write(**parameter_tests(estimates, recovery, fits, traits, settings))
