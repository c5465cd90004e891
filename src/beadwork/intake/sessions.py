"""Read the task's exports into sessions: one run of the task by one person."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from beadwork.cells import EITHER_MARK, number, plain
from beadwork.config.settings import Settings
from beadwork.errors import InputError, did_you_mean, listing
from beadwork.intake.fields import Field, row_filter
from beadwork.intake.files import Table, is_table, open_table
from beadwork.intake.reasons import Reason
from beadwork.progress import progress
from beadwork.text import NotText

JSPSYCH = ("trial_index", "trial_type", "time_elapsed")
START_TIME = re.compile(r"(\d{4})-(\d\d)-(\d\d)[_ ](\d\d?)h(\d\d?)\.(\d\d?)(?:\.(\d{1,3}))?")
MAX_KEPT_ROWS = 3_000_000


class Row(NamedTuple):
    """The text that the mapping picks out of one row; "" where there is none."""

    row: int
    rating: str = ""
    bead: str = ""
    prior: str = ""
    majority: str = ""
    sequence: str = ""
    rt: str = ""
    beads: str = ""
    answer: str = ""
    correct: str = ""


class _Seen(NamedTuple):
    """A row that is kept, or that says whose session this is."""

    source_id: str
    run: str
    trial: float | None
    kind: str | None
    values: Row


@dataclass
class Session:
    path: Path
    source_id: str = ""
    rows: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))  # by kind
    reason: Reason | None = None
    detail: str = ""

    @property
    def key(self) -> str:
        return plain(self.source_id)

    @property
    def started(self) -> tuple[int, ...] | None:
        time = START_TIME.search(self.path.name)
        return tuple(int(part or 0) for part in time.groups()) if time else None

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that some number here shows to be decimal ones."""
        texts = {text for row in self.rows["rating"] for text in (row.rating, row.prior, row.majority, row.rt)}
        marks = (re.search(r"([.,])\d+$", text) for text in texts if not EITHER_MARK.fullmatch(text))
        return {mark[1] for mark in marks if mark}

    def exclude(self, reason: Reason, detail: str = "") -> None:
        """The first reason found is the one that is reported."""
        if not self.reason:
            self.reason, self.detail = reason, detail


class Mapping:
    """A study's settings as the columns to read and the kinds of row to keep."""

    def __init__(self, study: Settings) -> None:
        responses, checks = study["responses"], study["exclude"].get("task_checks", {})
        closing = responses.get("closing", {})
        named = responses | {"beads": closing.get("beads"), "answer": checks.get("answer")}
        named["correct"] = checks["correct"] if isinstance(checks.get("correct"), dict) else None
        self.fields = {key: Field.of(named[key]) for key in ("participant", "session", *Row._fields) if named.get(key)}
        kinds = {
            "check": checks.get("keep"),
            "closing": closing.get("keep"),
            "rating": responses.get("keep", {}),
        }
        self.kinds = {kind: wanted for kind, wanted in kinds.items() if wanted is not None}
        self.finished = responses.get("finished", {})
        filtered = [column for wanted in (*self.kinds.values(), self.finished) for column in wanted]
        self.needed = list(dict.fromkeys([*(f.column for f in self.fields.values()), *filtered]))


def read_sessions(files: list[Path], study: Settings, withdrawn: set[str]) -> list[Session]:
    mapping, sessions, kept = Mapping(study), [], 0
    found: dict[str, str] = {}
    for path in progress(files, "Reading exports"):
        try:
            table = open_table(path, [*mapping.needed, *JSPSYCH]) if is_table(path) or len(files) == 1 else None
        except NotText:
            if len(files) == 1:
                raise
            table = None
        if table is None:
            sessions.append(Session(path, reason=Reason.NOT_A_TABLE))
            continue
        found |= {plain(name): name for name in table.header if name.strip()}
        seen = list(_scan(table, mapping, MAX_KEPT_ROWS - kept))
        kept += len(seen)
        sessions += _file_sessions(table, seen, mapping, withdrawn)
    for column in mapping.needed:
        if found and plain(column) not in found:
            hint = did_you_mean(column, found.values())
            raise InputError(f"No file has the column '{column}'. {hint}Columns found: {listing(found.values(), 80)}.")
    return sessions


def _scan(table: Table, mapping: Mapping, room: int) -> Iterator[_Seen]:
    """Only what matters is kept, so a file of animation frames takes no more memory than one without."""
    columns = table.columns(mapping.needed)
    readers = {key: field.reader(columns) for key, field in mapping.fields.items()}
    identify, run_of = readers.pop("participant"), readers.pop("session", lambda cells: "")
    kinds = [(kind, row_filter(wanted, columns)) for kind, wanted in mapping.kinds.items()]
    is_last = row_filter(mapping.finished, columns)
    from_jspsych = all(name in columns for name in JSPSYCH)
    last_id, last_trial, screens = None, -1.0, set()
    for row, cells in table:
        source_id = identify(cells)
        trial = number(cells[columns["trial_index"]]) if from_jspsych else None
        restarted = trial is not None and trial < last_trial
        kind = next((kind for kind, matches in kinds if matches(cells)), None)
        if kind or restarted or source_id != last_id:
            values = Row(row, **{key: read(cells) for key, read in readers.items()}) if kind else Row(row)
            yield _Seen(source_id, run_of(cells), trial, kind, values)
            room -= 1
            if from_jspsych and not mapping.kinds["rating"] and kind == "rating" and values.bead:
                screens.add(plain(cells[columns["trial_type"]]))
        if mapping.finished and is_last(cells):  # which may be a rating as well
            yield _Seen(source_id, run_of(cells), trial, "finished", Row(row))
        if room < 0:
            raise InputError(f"{table.path}: the study is past the limit of {MAX_KEPT_ROWS:,} kept rows. Set `keep`.")
        last_id, last_trial = source_id, last_trial if trial is None else trial
    if len(screens) > 1:
        raise InputError(
            f"{table.path}: beads appear on several kinds of screen ({listing(sorted(screens))}), so each would count "
            "more than once. Set `keep` to the rows that are ratings."
        )


def _file_sessions(table: Table, seen: list[_Seen], mapping: Mapping, withdrawn: set[str]) -> list[Session]:
    if not seen:
        return [Session(table.path, reason=Reason.INCOMPLETE if table.cut_off else Reason.EMPTY)]
    sessions = _split(table.path, _with_ids(table.path, seen))
    if table.cut_off and len(sessions) > 1:
        raise InputError(
            f"{table.path} ends in the middle of a row, or has an unclosed quote, after row {seen[-1].values.row}. "
            "People may be missing from it: download it again."
        )
    names = {plain(name) for name in table.header}
    lacking = [c for c in mapping.needed if plain(c) not in names and c != mapping.fields["participant"].column]
    for session in sessions:
        if session.key in withdrawn:
            session.exclude(Reason.WITHDRAWN)
        elif lacking or table.cut_off:
            session.exclude(Reason.INCOMPLETE, "cut off in mid-row" if table.cut_off else f"lacks {listing(lacking)}")
        elif not session.rows["rating"]:
            other_arm = len(sessions) > 1 and seen[0].trial is None
            session.exclude(Reason.OUTSIDE_KEEP if other_arm else Reason.INCOMPLETE, "no rating rows")
        elif not session.key:
            session.exclude(Reason.NO_ID)
    return sessions


def _with_ids(path: Path, seen: list[_Seen]) -> list[_Seen]:
    """Spread an id that appears only here and there, such as in a survey's JSON, over its whole run."""
    runs: list[list[_Seen]] = []
    for entry in seen:
        if not runs or _restarts(runs[-1][-1], entry):
            runs.append([])
        runs[-1].append(entry)
    filled = []
    for run in runs:
        ids = {plain(entry.source_id): entry.source_id for entry in run if entry.source_id}
        unnamed = [entry for entry in run if entry.kind == "rating" and not entry.source_id]
        if len(ids) == 1 and (len(runs) == 1 or not any(entry.source_id for entry in run if entry.kind)):
            filled += [entry._replace(source_id=next(iter(ids.values()))) for entry in run]
            continue
        stretches = [(key, next(rows)) for key, rows in groupby(run, lambda e: plain(e.source_id) if e.kind else None)]
        stretches = [stretch for stretch in stretches if stretch[0] is not None]
        for (before, _), (key, entry), (after, _) in zip(stretches, stretches[1:], stretches[2:], strict=False):
            if not key and entry.trial is None and (before == after or 2 * len(unnamed) >= len(run)):
                raise InputError(
                    f"{path}, row {entry.values.row}: the id is empty. Fill it in on every row, in a copy."
                )
        filled += run
    return filled


def _restarts(before: _Seen, entry: _Seen) -> bool:
    """Whether a new run begins: its label changes, or jsPsych counts its trials from the start again."""
    counted_again = entry.trial is not None and before.trial is not None and entry.trial < before.trial
    counted_again |= entry.trial == before.trial == 0 and entry.source_id != before.source_id
    return counted_again or bool(entry.run and before.run and entry.run != before.run)


def _split(path: Path, seen: list[_Seen]) -> list[Session]:
    sessions: list[Session] = []
    latest: dict[str, tuple[Session, _Seen]] = {}
    for entry in seen:
        key = plain(entry.source_id)
        session, before = latest.get(key, (None, entry))
        if session is None or _restarts(before, entry):
            sessions.append(session := Session(path, entry.source_id))
        if entry.kind:
            session.rows[entry.kind].append(entry.values)
        latest[key] = session, entry
    return [session for session in sessions if session.key or session.rows] or sessions[:1]
