# The heavy rules. Each is split into the analysis's `chunks`, by participant or by model.


rule fit:
    input:
        responses=f"{STUDY}/responses.csv",
    output:
        fits=chunk("fits"),
    log:
        "logs/{study}/{analysis}/fit.{chunk}.log",
    params:
        models=model_settings,
        chunks=setting("chunks"),
        code=code("fit"),
    script:
        "../../scripts/fit.py"


rule gather_fits:
    input:
        fits=chunks("fits"),
    output:
        **tables(ANALYSIS, "fits", "best_models"),
    log:
        "logs/{study}/{analysis}/gather_fits.log",
    localrule: True
    params:
        code=code("gather_fits"),
    script:
        "../../scripts/gather_fits.py"


rule estimate:
    input:
        responses=f"{STUDY}/responses.csv",
        fits=f"{ANALYSIS}/fits.csv",
    output:
        **tables(ANALYSIS, "estimates"),
    log:
        "logs/{study}/{analysis}/estimate.log",
    params:
        models=model_settings,
        estimates=setting("estimates"),
        code=code("estimate"),
    script:
        "../../scripts/estimate.py"


rule cross_validate:
    input:
        responses=f"{STUDY}/responses.csv",
    output:
        between=chunk("between"),
        within=chunk("within"),
    log:
        "logs/{study}/{analysis}/cross_validate.{chunk}.log",
    params:
        models=model_settings,
        chunks=setting("chunks"),
        code=code("cross_validate"),
    script:
        "../../scripts/cross_validate.py"


rule fit_halves:
    input:
        responses=f"{STUDY}/responses.csv",
    output:
        halves=chunk("halves"),
    log:
        "logs/{study}/{analysis}/fit_halves.{chunk}.log",
    params:
        models=model_settings,
        chunks=setting("chunks"),
        code=code("fit_halves"),
    script:
        "../../scripts/fit_halves.py"


rule recover:
    input:
        responses=f"{STUDY}/responses.csv",
        fits=f"{ANALYSIS}/fits.csv",
    output:
        recovered=chunk("recovered"),
        selected=chunk("selected"),
    log:
        "logs/{study}/{analysis}/recover.{chunk}.log",
    params:
        models=model_settings,
        focus=setting("focus"),
        simulations=setting("simulations"),
        jitter=setting("jitter"),
        estimates=setting("estimates"),
        seed=SEED,
        chunks=setting("chunks"),
        code=code("recover"),
    script:
        "../../scripts/recover.py"


rule check_predictions:
    input:
        responses=f"{STUDY}/responses.csv",
        fits=f"{ANALYSIS}/fits.csv",
    output:
        **tables(ANALYSIS, "predictive_checks", "predictive_distributions"),
    log:
        "logs/{study}/{analysis}/check_predictions.log",
    params:
        models=model_settings,
        seed=SEED,
        code=code("check_predictions"),
    script:
        "../../scripts/check_predictions.py"
