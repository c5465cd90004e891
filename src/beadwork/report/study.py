"""A study's report."""

from pathlib import Path

from beadwork.config.models import configured_models
from beadwork.config.settings import Settings
from beadwork.report.findings import analysis_findings, behaviour_findings
from beadwork.report.page import render, section
from beadwork.storage import read_table


def study_report(folder: Path, settings: Settings) -> str:
    """`settings` has the config's shared sections, and under `study` what `describable` gives."""
    study, analyses = settings["study"], []
    # The headline findings come from the first analysis.
    for name in sorted(settings["analyses"], key=lambda name: name != "extended"):
        own = settings["analyses"][name]
        analyses.append(
            {
                "name": name,
                "settings": own,
                "models": configured_models(own["models"], own["noise"], study["step"], settings["rules"]),
                "findings": list(
                    analysis_findings(folder / name, settings["trait_tests"], bool(study["questionnaires"]))
                ),
                "section": section("analysis", folder / name, study),
            }
        )
    return render(
        "study.html",
        name=folder.name,
        settings=settings,
        study=study,
        findings=list(behaviour_findings(folder)),
        flow=dict(read_table(folder / "flow.csv").to_numpy()),
        exclusions=read_table(folder / "exclusions.csv").to_dict("records"),
        behaviour=section("study", folder, study),
        analyses=analyses,
        shared=section("shared", folder.parent),
    )
