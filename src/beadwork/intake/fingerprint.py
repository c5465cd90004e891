"""A fingerprint of everything that intake reads. It gives away no id and no file's name."""

from pathlib import Path

from beadwork.config.settings import Settings
from beadwork.intake.files import MAX_FILES, find_files, is_table
from beadwork.plumbing.digests import digest, file_digest
from beadwork.text import MAX_FILE_BYTES


def raw_digest(study: Settings) -> str:
    """It follows the files' content, so it is the same in a copy of the folder."""
    parts: list[object] = [{key: study.get(key) for key in ("jars", "responses", "questionnaires", "exclude")}]
    paths = [study["responses"]["path"], study.get("questionnaires", {}).get("path")]
    paths += study["exclude"].get("withdrawn", [])
    for path in filter(None, paths):
        files = find_files(Path(path))
        for file in files:
            # What intake will pass over or refuse counts by its name alone.
            is_read = (is_table(file) or len(files) == 1) and len(files) <= MAX_FILES and _within_limit(file)
            parts.append((str(file), file_digest(file) if is_read else None))
    return digest(parts)


def _within_limit(file: Path) -> bool:
    return file.exists() and file.stat().st_size <= MAX_FILE_BYTES
