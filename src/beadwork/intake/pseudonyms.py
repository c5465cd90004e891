"""The key from real ids to pseudonyms. It only ever grows, so nobody's pseudonym changes."""

import json
from collections.abc import Iterable
from pathlib import Path

from beadwork.errors import InputError
from beadwork.storage import write_text


def read_key(path: Path) -> dict[str, str]:
    """The key is JSON because a spreadsheet would turn the id 007 into 7."""
    if not path.exists():
        return {}
    try:
        key = dict(json.loads(path.read_bytes()))
        if len({number(pseudonym) for pseudonym in key.values()}) < len(key):
            raise ValueError("two ids share a pseudonym")
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}). Restore it; without it, pseudonyms would change.") from error
    return key


def extended(key: dict[str, str], ids: Iterable[str]) -> dict[str, str]:
    new = [source_id for source_id in ids if source_id not in key]
    last = max(map(number, key.values()), default=0)
    return key | {source_id: f"P{count:03}" for count, source_id in enumerate(new, start=last + 1)}


def number(pseudonym: str) -> int:
    return int(pseudonym[1:])


def write_key(key: dict[str, str], path: Path) -> None:
    write_text(json.dumps(key, indent=1, ensure_ascii=False) + "\n", path)
