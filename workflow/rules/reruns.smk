# Snakemake notices a changed setting only through .snakemake/, which a copy of the folder may lack. So each job
# is also compared with its record in results/, and is forced, as by --forcerun, unless the two agree.
from beadwork.plumbing.records import is_current, record_path


def forcing_if_outdated(step):
    def check(wildcards):
        settings = {name: value(wildcards) if callable(value) else value for name, value in step.params.items()}
        outputs = [str(pattern.apply_wildcards(wildcards)) for pattern in step.output]
        log = step.log[0].apply_wildcards(wildcards)
        if not is_current(record_path(log), settings, outputs):
            workflow.dag.forcefiles.update(outputs)
        return []

    return check


for step in workflow.rules:
    if "code" in step.params.keys():
        step.set_input(forcing_if_outdated(step))
