from job import Job

with Job() as job:
    job.write(design_recovery=job.table("recovery"))
