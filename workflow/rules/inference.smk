rule compare:
    input:
        fits=f"{ANALYSIS}/fits.csv",
        between=chunks("between"),
        within=chunks("within"),
    output:
        **tables(ANALYSIS, "comparison"),
    log:
        "logs/{study}/{analysis}/compare.log",
    localrule: True
    params:
        models=model_settings,
        focus=setting("focus"),
        code=code("compare"),
    script:
        "../../scripts/compare.py"


rule predict:
    input:
        responses=f"{STUDY}/responses.csv",
        fits=f"{ANALYSIS}/fits.csv",
    output:
        **tables(ANALYSIS, "predictions", "prediction_bins", "prediction_errors"),
    log:
        "logs/{study}/{analysis}/predict.log",
    localrule: True
    params:
        models=model_settings,
        focus=setting("focus"),
        code=code("predict"),
    script:
        "../../scripts/predict.py"


rule summarise_halves:
    input:
        halves=chunks("halves"),
    output:
        **tables(ANALYSIS, "halves", "reliability"),
    log:
        "logs/{study}/{analysis}/summarise_halves.log",
    localrule: True
    params:
        models=model_settings,
        code=code("summarise_halves"),
    script:
        "../../scripts/summarise_halves.py"


rule summarise_recovery:
    input:
        fits=f"{ANALYSIS}/fits.csv",
        recovered=chunks("recovered"),
        selected=chunks("selected"),
    output:
        **tables(ANALYSIS, "recovered", "parameter_recovery", "recovered_correlations", "model_recovery"),
    log:
        "logs/{study}/{analysis}/summarise_recovery.log",
    localrule: True
    params:
        models=model_settings,
        focus=setting("focus"),
        poor_below=SETTINGS["trait_tests"]["poor_recovery_r"],
        code=code("summarise_recovery"),
    script:
        "../../scripts/summarise_recovery.py"


rule test_parameters:
    input:
        **tables(ANALYSIS, "fits", "estimates", "parameter_recovery"),
        traits=f"{STUDY}/traits.csv",
    output:
        **tables(ANALYSIS, "trait_correlations", "group_differences", "group_models", "statistics"),
    log:
        "logs/{study}/{analysis}/test_parameters.log",
    localrule: True
    params:
        tests=SETTINGS["trait_tests"],
        covariates=lambda wildcards: list(covariates(STUDIES[wildcards.study])),
        seed=SEED,
        code=code("test_parameters"),
    script:
        "../../scripts/test_parameters.py"
