from job import Job

from beadwork.planning.sample_size import sample_sizes

with Job() as job:
    curves = job.table("curves")
    job.write(power_curves=curves, sample_size=sample_sizes(curves, job.params.power))
