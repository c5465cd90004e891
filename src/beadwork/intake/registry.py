"""Open and extend a folder's key. It takes in the keys of format 1, where each study had its own."""

import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from filelock import FileLock

from beadwork.config.settings import Settings
from beadwork.errors import InputError, listing
from beadwork.intake.pseudonyms import KEY, Key, damaged, read_key, write_key
from beadwork.plumbing.stale import has_unrecorded_results, recorded_studies
from beadwork.storage import write_table

CHANGES = Path("private/pseudonym_changes.csv")


def open_key(studies: Settings) -> Key:
    """The key as the next run will find it. Nothing is written."""
    old_keys = _format_1_keys(studies)
    needed = dict.fromkeys(recorded_studies(), KEY)
    needed |= {name: _format_1_path(name) for name in studies if has_unrecorded_results(name) and name not in old_keys}
    key = read_key()
    if key is None and needed:
        raise InputError(
            f"{listing(dict.fromkeys(needed.values()))} is missing, and the results of {listing(needed)} were made "
            "with it. Restore it from a backup. Or move those studies' folders out of results/ to start again; "
            "people may then get other pseudonyms."
        )
    key = key or Key()
    for name, people in old_keys.items():
        for source_id, pseudonym in people.items():
            key.add(source_id, "simulate" in studies.get(name, {}), wanted=pseudonym)
    return key


def register(ids: Iterable[str], name: str, studies: Settings) -> dict[str, str]:
    """Everybody's pseudonym, once these people of the study `name` are in the key."""
    KEY.parent.mkdir(exist_ok=True)
    with FileLock(KEY.with_name(".key.lock")):  # studies are read side by side
        key = open_key(studies)
        for source_id in ids:
            key.add(source_id, "simulate" in studies[name])
        changes = [
            (study, source_id, old, key.people[source_id])
            for study, people in _format_1_keys(studies).items()
            for source_id, old in people.items()
            if key.people[source_id] != old
        ]
        if changes:
            write_table(pd.DataFrame(changes, columns=["study", "source_id", "old", "new"]), CHANGES)
        write_key(key)
    return key.people


def _format_1_path(study: str) -> Path:
    return Path("private", study, "key.json")


def _format_1_keys(studies: Settings) -> dict[str, dict[str, str]]:
    """In the config's order, and then the studies that have left it. The first to use a pseudonym keeps it."""
    keys = {}
    for name in dict.fromkeys([*studies, *sorted(path.parent.name for path in Path("private").glob("*/key.json"))]):
        if (path := _format_1_path(name)).exists():
            try:
                stored = dict(json.loads(path.read_bytes()))
                if not isinstance(stored.get("people"), dict):  # which would be a backup of the folder's key
                    keys[name] = Key(people=stored).people
            except (ValueError, TypeError) as error:
                raise damaged(path, error) from error
    return keys
