"""The list of withdrawn ids. A slip in it would leave someone in the study, so near misses stop the run."""

import re
from pathlib import Path

from beadwork.config.settings import Settings
from beadwork.errors import InputError
from beadwork.intake.files import plain_rows
from beadwork.intake.values import label, plain


def read_withdrawn(rules: Settings) -> set[str]:
    if "withdrawn" not in rules:
        return set()
    path = Path(rules["withdrawn"])
    if not path.is_file():
        raise InputError(f"The list of withdrawn ids, {path}, is missing. Restore it, or make it, empty if need be.")
    rows = [ids for cells in plain_rows(path) if (ids := {plain(cell) for cell in cells} - {""})]
    if len(rows) > 1 and max(map(len, rows)) > 1:
        raise InputError(f"{path} has more than one column. Put each id on its own line, and notes after a #.")
    return set().union(*rows)


def unmatched(withdrawn: set[str], ids: set[str], key: dict[str, str]) -> list[str]:
    """The entries that are nobody's id, as is right once that person's files have been deleted."""
    staying = ids - withdrawn
    near = {label(own): own for own in staying} | {plain(key[own]): own for own in staying if own in key}
    entries = sorted(withdrawn - ids)
    for entry in entries:
        for part in (entry, *entry.split(), *re.findall(r"\w+", entry)):
            if label(part) in near:
                raise InputError(
                    f"The withdrawn list has '{entry}', which is no id but may mean '{near[label(part)]}'. "
                    "Put each id on its own line, exactly as in the data, and notes after a #."
                )
    return entries
