rule simulate:
    input:
        OWN_RULES,
    output:
        directory("simulated/{study}"),
    log:
        "logs/{study}/simulate.log",
    localrule: True
    params:
        study=simulation_settings,
        seed=SEED,
        code=code("simulate"),
    script:
        "../../scripts/simulate.py"


# Raw files are not inputs, since Snakemake logs those and their names can hold ids. For the same reason the
# rule is local: a cluster would keep its error messages in a log.
rule intake:
    input:
        branch(is_simulated, "simulated/{study}"),
    output:
        **tables(STUDY, "responses", "traits", "scales", "exclusions", "flow", "closing_responses"),
        ledger="private/{study}/intake.csv",
    log:
        "logs/{study}/intake.log",
    retries: 0
    localrule: True
    params:
        raw=lambda wildcards: raw_digest(STUDIES[wildcards.study]),
        code=code("intake"),
    script:
        "../../scripts/intake.py"


rule describe_behaviour:
    input:
        responses=f"{STUDY}/responses.csv",
    output:
        **tables(STUDY, "behaviour", "distributions", "prior_distributions"),
    log:
        "logs/{study}/describe_behaviour.log",
    localrule: True
    params:
        step=lambda wildcards: slider_step(STUDIES[wildcards.study]),
        code=code("describe_behaviour"),
    script:
        "../../scripts/describe_behaviour.py"


rule test_behaviour:
    input:
        **tables(STUDY, "behaviour", "traits", "closing_responses"),
    output:
        **tables(STUDY, "statistics", "norms", "closing_block"),
    log:
        "logs/{study}/test_behaviour.log",
    localrule: True
    params:
        covariates=lambda wildcards: list(covariates(STUDIES[wildcards.study])),
        norms=SETTINGS["norms"],
        high_aq=SETTINGS["trait_tests"]["high_aq"],
        code=code("test_behaviour"),
    script:
        "../../scripts/test_behaviour.py"


rule build_experiment:
    input:
        design=task_design,
    output:
        directory("results/experiment/{study}"),
    log:
        "logs/{study}/build_experiment.log",
    localrule: True
    params:
        jars=lambda wildcards: STUDIES[wildcards.study]["jars"],
        task=task_settings,
        code=task_code(),
    script:
        "../../scripts/build_experiment.py"
