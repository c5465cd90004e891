from job import Job

from beadwork.analysis.power import coherence, power_tables

with Job() as job:
    job.write(**power_tables(job.params.power), coherence=coherence())
