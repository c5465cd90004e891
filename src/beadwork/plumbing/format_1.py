"""The result files of format 1 (beadwork 0.1), which kept no record of what it wrote. These lists never change."""

from collections.abc import Iterable
from pathlib import Path

STUDY_TABLES = (
    "behaviour closing_block closing_responses distributions exclusions flow norms prior_distributions responses "
    "scales statistics traits"
)
STUDY_FIGURES = "final_confidence inertia prior_use questionnaires update_sizes"
ANALYSIS_TABLES = (
    "best_models comparison estimates fits group_differences group_models halves model_recovery parameter_recovery "
    "prediction_bins prediction_errors predictions predictive_checks predictive_distributions recovered "
    "recovered_correlations reliability statistics trait_correlations"
)
ANALYSIS_FIGURES = (
    "model_comparison model_recovery parameter_recovery parameters prediction_heatmap predictive_checks "
    "traits_by_model trajectories"
)
CHUNKS = "between fits halves recovered selected within"
MOST_CHUNKS = 100


def result_files(study: str, analyses: Iterable[str]) -> list[Path]:
    """An analysis that has left the config is known by its logs, which a user's copy of some results does not have."""
    folder = Path("results", study)
    logged = {log.parent.name for log in Path("logs", study).glob("*/*.log")}
    files = [folder / "report.html", *_tables_and_figures(folder, STUDY_TABLES, STUDY_FIGURES)]
    for analysis in {*analyses, *logged}:
        inner = folder / analysis
        files += _tables_and_figures(inner, ANALYSIS_TABLES, ANALYSIS_FIGURES)
        files += [inner / f"chunks/{name}.{at}.csv" for name in CHUNKS.split() for at in range(MOST_CHUNKS)]
        files.append(inner / "figures/all_trajectories.pdf")
    return files


def _tables_and_figures(folder: Path, tables: str, figures: str) -> list[Path]:
    drawn = [folder / f"figures/{name}.{suffix}" for name in figures.split() for suffix in ("png", "pdf")]
    return [*(folder / f"{name}.csv" for name in tables.split()), *drawn]
