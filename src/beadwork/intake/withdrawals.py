"""The list of withdrawn ids. A slip in it would leave someone in the study, so near misses stop the run."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path

from beadwork.cells import number, plain
from beadwork.config.settings import Settings
from beadwork.errors import InputError
from beadwork.intake.files import noted_rows

EXACT = "exact"  # the note that says an entry is no slip
ALIKE = 0.8  # one wrong character in five, or two in ten
SHORTEST = 5  # shorter ids are all alike
LOOKALIKES = str.maketrans("oil", "011")


@dataclass
class Withdrawn:
    ids: set[str] = field(default_factory=set)
    exact: set[str] = field(default_factory=set)


def read_withdrawn(rules: Settings) -> Withdrawn:
    found = Withdrawn()
    for path in map(Path, rules.get("withdrawn", [])):
        if not path.is_file():
            raise InputError(
                f"The list of withdrawn ids, {path}, is missing. Restore it, or make it, empty if need be."
            )
        rows = [(ids, note) for cells, note in noted_rows(path) if (ids := {plain(cell) for cell in cells} - {""})]
        for ids, note in rows:
            if len(rows) > 1 and len(ids) > 1:
                raise InputError(f"{path} has more than one column. Put each id on its own line, and notes after a #.")
            found.ids |= ids
            if re.match(rf"{EXACT}\b", plain(note)):
                found.exact |= ids
    return found


def check_near_misses(withdrawn: Withdrawn, sources: list[set[str]], key: Mapping[str, str]) -> None:
    """`sources` are the ids in the task and those in the questionnaire. A person may be spelt differently in each."""
    staying = set().union(*sources) - withdrawn.ids
    by_form = {_form(own): own for own in sorted(staying)}
    by_pseudonym = {plain(key[own]): own for own in staying if own in key}
    for entry in sorted(withdrawn.ids - withdrawn.exact):
        homes = [ids for ids in sources if entry in ids]
        suspects = [by_form.get(_form(entry))]
        if homes:  # an id beside it in the same source is somebody else's
            suspects += _mistyped(entry, staying.difference(*homes), staying)
        elif entry not in key:  # in the key, it is a real id whose files have been deleted
            words = [*entry.split(), *re.findall(r"\w+", entry)]
            suspects += [by_pseudonym.get(word) or by_form.get(_form(word)) for word in words]
            suspects += [*_as_number(entry, staying), *_mistyped(entry, staying, staying)]
        if meant := next(filter(None, suspects), None):
            raise InputError(
                f"The withdrawn list has '{entry}', and the data have '{meant}', which may be the same person. "
                "If so, list that too: each id on its own line, exactly as in the data, with notes after a #. "
                f"If not, write `{entry} # {EXACT}`."
            )


def _form(source_id: str) -> str:
    """An id without its usual slips: leading zeros, a `.0`, punctuation, accents, O for 0, l for 1."""
    text = re.sub(r"(?<=\d)[.,]0+$", "", unicodedata.normalize("NFKD", source_id))
    return "".join(part.lstrip("0") or "0" for part in re.findall(r"\d+|[^\W\d_]+", text)).translate(LOOKALIKES)


def _as_number(entry: str, ids: set[str]) -> Iterator[str]:
    """The ids that a bare number may stand for: 13 for sub-013, or a spreadsheet's 2.02302E+11 for a long number."""
    value = number(entry)
    if not value:
        return
    for own in sorted(ids):
        numbered = re.fullmatch(r"\D+(\d+)", own)
        rounded = own.isdecimal() and "e" in entry and abs(float(own) / value - 1) < 0.005
        if rounded or (numbered and int(numbered[1]) == value):
            yield own


def _mistyped(entry: str, candidates: set[str], everyone: set[str]) -> Iterator[str]:
    for near in get_close_matches(entry, candidates, cutoff=ALIKE):
        if max(len(entry), len(near)) < SHORTEST:
            continue
        # Among serial ids, such as sub-011 and sub-013, being a digit away from sub-012 means nothing.
        only_digits_differ = re.sub(r"\d", "0", entry) == re.sub(r"\d", "0", near)
        likeness = SequenceMatcher(None, near, entry).ratio()
        if not (only_digits_differ and get_close_matches(near, everyone - {near}, cutoff=likeness)):
            yield near
