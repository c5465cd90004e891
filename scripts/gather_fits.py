from job import Job

from beadwork.analysis.comparison import best_models

with Job() as job:
    fits = job.table("fits")
    job.write(fits=fits, best_models=best_models(fits))
