# No folder that a user may put files in is an output: Snakemake would empty it before each rerun.
rule simulate:
    output:
        survey="simulated/{study}/qualtrics.csv",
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
        branch(is_simulated, rules.simulate.output.survey),
    output:
        temp(directory("private/{study}/.incoming")),
    log:
        "logs/{study}/intake.log",
    retries: 0
    localrule: True
    params:
        raw=lambda wildcards: raw_digest(STUDIES[wildcards.study]),
        code=code("intake"),
    script:
        "../../scripts/intake.py"


# Snakemake deletes a rule's outputs before it runs. With this step apart, a failed intake costs no result.
rule release_tables:
    input:
        rules.intake.output,
    output:
        **tables(STUDY, "responses", "traits", "scales", "exclusions", "flow", "closing_responses"),
        ledger="private/{study}/intake.csv",
    log:
        "logs/{study}/release_tables.log",
    localrule: True
    params:
        raw=rules.intake.params.raw,
        key=lambda wildcards: key_digest(),
        code=code("release_tables", HOME / "scripts/intake.py"),
    script:
        "../../scripts/release_tables.py"


rule describe_behaviour:
    input:
        responses=f"{STUDY}/responses.csv",
    output:
        **tables(STUDY, "behaviour", "person_updates", "distributions", "prior_distributions"),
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
        **tables(STUDY, "behaviour", "person_updates", "traits", "closing_responses"),
    output:
        **tables(STUDY, "statistics", "updates", "norms", "closing_block"),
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
        page="results/experiment/{study}/index.html",
        rest=[
            f"results/experiment/{{study}}/{name}"
            for name in ("task.js", "task.css", "settings.js", "THIRD-PARTY.txt")
        ],
    log:
        "logs/{study}/build_experiment.log",
    localrule: True
    params:
        jars=lambda wildcards: STUDIES[wildcards.study]["jars"],
        task=task_settings,
        code=task_code(),
    script:
        "../../scripts/build_experiment.py"
