# Settings are in config.yaml. Run `snakemake --cores 8`.
import beadwork


rule all:
    input:
        lambda wildcards: default_targets(),


include: beadwork.WORKFLOW
