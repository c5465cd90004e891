"""What each job's results were made from: its settings and code, and fingerprints of the files read and written.

The records lie beside the results, so they go wherever the results are copied. A job runs again unless its
record is that of the settings, the code and the files as they are now.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from beadwork.plumbing.digests import file_digest
from beadwork.writing import write_text

FOLDER = "_made_from"  # no study or analysis can have this name


@dataclass
class Record:
    settings: dict[str, Any] | None  # None until the job has ended well
    read: dict[str, str | None]
    written: dict[str, str | None]


def record_path(log: Path | str) -> Path:
    """The job that logs to logs/main/thesis/fit.0.log has the record results/main/_made_from/thesis.fit.0.json."""
    parts = Path(log).with_suffix(".json").parts[1:]
    if len(parts) == 1:
        return Path("results", FOLDER, parts[0])
    return Path("results", parts[0], FOLDER, ".".join(parts[1:]))


def fingerprints(paths: Iterable[str]) -> dict[str, str | None]:
    return {str(path): file_digest(Path(path)) for path in paths}


def begin_record(path: Path, inputs: Iterable[str], outputs: Iterable[str]) -> Record:
    """A job's first record is stored at once: if the job is killed, it still says which files may have been written."""
    record = Record(None, fingerprints(inputs), dict.fromkeys(outputs))
    if not path.exists():
        with suppress(OSError):  # a full disk will stop the job itself, with a plain message
            _write(record, path)
    return record


def finish_record(path: Path, record: Record, settings: dict[str, Any]) -> None:
    _write(Record(settings, record.read, fingerprints(record.written)), path)


def _write(record: Record, path: Path) -> None:
    write_text(json.dumps(asdict(record), indent=1) + "\n", path)


def read_record(path: Path) -> Record:
    """A record that is missing or damaged vouches for nothing."""
    try:
        return Record(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return Record(None, {}, {})


def is_current(path: Path, settings: Mapping[str, Any], outputs: Iterable[str]) -> bool:
    record = read_record(path)
    same_settings = json.dumps(record.settings) == json.dumps(settings)
    return same_settings and record.written == fingerprints(outputs) and record.read == fingerprints(record.read)
