"""Remove a study's old results, once its data have been read again.

Snakemake replaces only what the current target needs. A withdrawn person would live on in the rest, and in
the folder of an analysis that the config no longer has. Only exact paths that the workflow wrote are removed.
"""

from collections.abc import Iterable
from pathlib import Path

from beadwork.plumbing import format_1, records
from beadwork.plumbing.digests import file_digest
from beadwork.writing import scratch_for

TABLES_RECORD = f"{records.FOLDER}/release_tables.json"  # of the job that writes responses.csv


def tables_changed(study: str, new_tables: Iterable[Path]) -> bool:
    """Whether these differ from the tables that the study's results were made from."""
    written = records.read_record(Path("results", study, TABLES_RECORD)).written
    before = {Path(path).name: fingerprint for path, fingerprint in written.items()}
    return any(before.get(table.name) != file_digest(table) for table in new_tables)


def remove_results(study: str, analyses: Iterable[str]) -> None:
    folder = Path("results", study)
    if has_unrecorded_results(study):
        _remove(format_1.result_files(study, analyses))
    for path in list((folder / records.FOLDER).glob("*.json")):
        written = [Path(file).parts for file in records.read_record(path).written]
        # The study's name in a path is not compared, since its folder may have been renamed.
        inside = [parts[2:] for parts in written if parts[0] == "results" and parts[1] != "experiment"]
        if inside:
            _remove([*(folder.joinpath(*parts) for parts in inside if ".." not in parts), path])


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
