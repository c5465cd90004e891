"""Remove a study's old results when its data are read again.

Snakemake replaces only what the current target needs. A withdrawn person would live on in the rest, and in
the folder of an analysis that the config no longer has.
"""

from pathlib import Path

from beadwork.catalogue import entries

UNCATALOGUED = {"responses", "closing_responses", "exclusions", "flow", "fits", "all_trajectories", "report"}


def remove_results(folder: Path) -> None:
    """Only files that the workflow writes are removed; anything else was put there by the user."""
    listed = [*entries("study"), *entries("analysis")]
    names = UNCATALOGUED | {name for entry in listed for name in [entry.name, *entry.sources(folder)]}
    for file in list(folder.rglob("*.*")):
        written = file.stem.removeprefix(".partial.") in names or file.parent.name == "chunks"
        if written and file.suffix in {".csv", ".png", ".pdf", ".html"}:
            file.unlink()
