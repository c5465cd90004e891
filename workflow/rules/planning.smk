rule power:
    output:
        **tables("results", "power", "power_curve", "coherence"),
    log:
        "logs/power.log",
    localrule: True
    params:
        power=SETTINGS["power"],
        code=code("power"),
    script:
        "../../scripts/power.py"


rule search_design:
    input:
        pilot=pilot_fits(),
    output:
        design="results/planning/{unrestricted}design.csv",
    log:
        "logs/planning/search_{unrestricted}design.log",
    wildcard_constraints:
        unrestricted="(unrestricted_)?",
    params:
        planning=planning_settings("parameters", "design"),
        seed=SEED,
        code=code("search_design"),
    script:
        "../../scripts/search_design.py"


rule try_design:
    input:
        pilot=pilot_fits(),
        design=design_file,
    output:
        recovery="results/planning/chunks/recovery.{design}.csv",
    log:
        "logs/planning/try_design.{design}.log",
    params:
        planning=planning_settings("people"),
        seed=SEED,
        code=code("try_design"),
    script:
        "../../scripts/try_design.py"


rule gather_designs:
    input:
        recovery=expand(rules.try_design.output, design=["planned", "unrestricted", "task1", "task2"]),
    output:
        **tables("results/planning", "design_recovery"),
    log:
        "logs/planning/gather_designs.log",
    localrule: True
    params:
        code=code("gather_designs"),
    script:
        "../../scripts/gather_designs.py"


rule simulate_power:
    input:
        pilot=pilot_fits(),
        design="results/planning/design.csv",
    output:
        curves="results/planning/chunks/power.{sequences}.csv",
    log:
        "logs/planning/simulate_power.{sequences}.log",
    params:
        planning=planning_settings("people", "sample"),
        seed=SEED,
        code=code("simulate_power"),
    script:
        "../../scripts/simulate_power.py"


rule choose_sample_size:
    input:
        curves=expand(rules.simulate_power.output, sequences=session_lengths()),
    output:
        **tables("results/planning", "power_curves", "sample_size"),
    log:
        "logs/planning/choose_sample_size.log",
    localrule: True
    params:
        power=PLANNING.get("sample", {}).get("power"),
        code=code("choose_sample_size"),
    script:
        "../../scripts/choose_sample_size.py"
