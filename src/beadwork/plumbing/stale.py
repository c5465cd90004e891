"""Remove a study's old results, once its data have been read again.

Snakemake replaces only what the current target needs. A withdrawn person would live on in the rest, and in
the folder of an analysis that the config no longer has. Only exact paths that the workflow wrote are removed.
"""

from collections.abc import Iterable
from pathlib import Path

from beadwork.plumbing import format_1, records
from beadwork.writing import scratch_for

TABLES_RECORD = f"{records.FOLDER}/release_tables.json"  # of the job that writes responses.csv


def remove_results(study: str, analyses: Iterable[str]) -> None:
    folder = Path("results", study)
    if has_unrecorded_results(study):
        _remove(format_1.result_files(study, analyses))
    for path in list((folder / records.FOLDER).glob("*.json")):
        written = map(Path, records.read_record(path).written)
        if inside := [file for file in written if file.is_relative_to(folder) and ".." not in file.parts]:
            _remove([*inside, path])


def has_unrecorded_results(study: str) -> bool:
    """Whether the study's results are of format 1, which kept no records."""
    folder = Path("results", study)
    return (folder / "responses.csv").exists() and not (folder / TABLES_RECORD).exists()


def recorded_studies() -> list[str]:
    return sorted(path.parts[1] for path in Path("results").glob(f"*/{TABLES_RECORD}"))


def _remove(files: Iterable[Path]) -> None:
    for file in files:
        if file.is_file():
            file.unlink()
        scratch_for(file).unlink(missing_ok=True)  # left by a killed job
