# One job a figure, so that asking for one builds only the tables that it draws.
for level, folder, category, subcategory in (
    ("shared", "results", "Power and theory", None),
    ("study", STUDY, "{study}", "behaviour"),
    ("analysis", ANALYSIS, "{study}", "{analysis}"),
    ("planning", "results/planning", "Planning", None),
):

    rule:
        name:
            f"plot_{level}"
        input:
            unpack(figure_tables(level, folder)),
        output:
            png=report(
                f"{folder}/figures/{{figure}}.png",
                caption="../report/caption.rst",
                category=category,
                subcategory=subcategory,
                labels={"figure": "{figure}"},
            ),
            pdf=f"{folder}/figures/{{figure}}.pdf",
        log:
            f"{folder}/plot.{{figure}}.log".replace("results", "logs"),
        wildcard_constraints:
            figure=one_of(catalogue.figures(level)),
        localrule: True
        params:
            level=level,
            simulated=is_simulated if "{study}" in folder else level == "planning",
            caption=figure_caption(level),
            code=figure_code(level),
        script:
            "../../scripts/plot.py"


rule plot_all_trajectories:
    input:
        **tables(ANALYSIS, "prediction_errors", "predictions"),
    output:
        pdf=f"{ANALYSIS}/figures/all_trajectories.pdf",
    log:
        "logs/{study}/{analysis}/plot_all_trajectories.log",
    params:
        simulated=is_simulated,
        code=code("plot_all_trajectories"),
    script:
        "../../scripts/plot_all_trajectories.py"


rule study_report:
    input:
        shown("shared", "results"),
        lambda wildcards: study_files(wildcards.study),
    output:
        html=report(f"{STUDY}/report.html", category="{study}", subcategory="report", labels={"page": "report"}),
    log:
        "logs/{study}/report.log",
    localrule: True
    params:
        settings=methods_settings,
        code=report_code("study_report"),
    script:
        "../../scripts/study_report.py"


rule planning_report:
    input:
        shown("planning", "results/planning"),
    output:
        html=report("results/planning/report.html", category="Planning", labels={"figure": "report"}),
    log:
        "logs/planning/report.log",
    localrule: True
    params:
        settings={"planning": PLANNING, "rules": RULES_FILE, "seed": SEED},
        code=report_code("planning_report"),
    script:
        "../../scripts/planning_report.py"
