"""Read Qualtrics exports, keeping only the configured columns and one finished row per person."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from beadwork.cells import label, plain, readings
from beadwork.config.settings import Settings, covariates, item_columns
from beadwork.errors import InputError, listing, suggestion
from beadwork.intake.fields import Cells, Field, accepted
from beadwork.intake.files import Table, is_table, open_table, raw_files
from beadwork.intake.reasons import Reason
from beadwork.intake.scoring import AQ_ITEMS, PDI_DIMENSIONS, PDI_ITEMS

DATES = ("recordeddate", "enddate", "startdate")
OWN_COLUMNS = ("finished", "responseid", "ipaddress", "progress", *DATES)
PREVIEW = accepted([1, 2, 17, "survey preview", "survey test", "offline survey preview"])
SPAM = accepted([8, 9, 12, "spam", "survey preview spam", "imported spam"])
# A spreadsheet writes True and False in its own language.
FINISHED = accepted([1, "true", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"])
UNFINISHED = accepted([0, "", "na", "false", "no", "falsch", "faux", "falso", "onwaar"])


@dataclass
class Response:
    source: str
    source_id: str
    answers: dict[str, str]
    date: str = ""
    reason: Reason | None = None

    @property
    def key(self) -> str:
        return plain(self.source_id)


def read_responses(study: Settings, withdrawn: set[str]) -> list[Response]:
    survey, rules = study["questionnaires"], study["exclude"]
    checks = rules.get("questionnaire_checks", {})
    items = item_columns(survey["aq"]["items"], AQ_ITEMS) if "aq" in survey else []
    for key in ("items", *PDI_DIMENSIONS):
        items += item_columns(survey["pdi"][key], PDI_ITEMS) if key in survey.get("pdi", {}) else []
    identity, wanted = Field.of(survey["participant"]), [*items, *checks, *covariates(study).values()]

    files = raw_files(Path(survey["path"]), "questionnaires.path")
    responses: list[Response] = []
    for path in files:
        if is_table(path) or len(files) == 1:
            responses += _read_file(open_table(path, [identity.column, *wanted]), identity, wanted, withdrawn)
        else:
            responses.append(Response(str(path), "", {}, reason=Reason.ROW_NOT_A_TABLE))

    by_person = defaultdict(list)
    for response in responses:
        if not response.reason:
            by_person[response.key].append(response)
    for rows in by_person.values():
        first = _earliest(rows)
        for row in rows:
            row.reason = None if row is first else Reason.ROW_REPEAT
    _apply_checks([response for response in responses if not response.reason], survey, rules)
    return responses


def _apply_checks(responses: list[Response], survey: Settings, rules: Settings) -> None:
    """A check may be given in the words that `answers` gives to a code."""
    coded = [
        (label(code), label(words))
        for s in ("aq", "pdi")
        for code, words in survey.get(s, {}).get("answers", {}).items()
    ]
    failures = [0] * len(responses)
    for column, answer in rules.get("questionnaire_checks", {}).items():
        right = accepted(answer) | {code for code, words in coded if words in accepted(answer)}
        failed = [right.isdisjoint(readings(response.answers[column])) for response in responses]
        if len(failed) > 1 and all(failed):
            found = listing(dict.fromkeys(response.answers[column] for response in responses), 5)
            raise InputError(
                f"Nobody answers '{answer}' in the attention check '{column}', which holds {found}. Correct it."
            )
        failures = [before + now for before, now in zip(failures, failed, strict=True)]
    for response, count in zip(responses, failures, strict=True):
        if count > rules["max_failed_checks"]:
            response.reason = Reason.ROW_CHECK


def _read_file(table: Table, identity: Field, wanted: list[str], withdrawn: set[str]) -> Iterator[Response]:
    if not table.header:
        raise InputError(f"{table.path} is empty. Download it again.")
    rows = _below_headers(table, list(table), identity.column)
    if table.cut_off:
        raise InputError(f"{table.path} ends in the middle of a row, or has an unclosed quote. Download it again.")
    columns = table.columns([identity.column, *wanted, "Finished"])
    for column in (identity.column, *wanted):
        if plain(column) not in columns:
            raise InputError(f"{table.path} has no column '{column}'. {suggestion(column, table.header)}")
    from_qualtrics = any(name in columns for name in OWN_COLUMNS)  # elsewhere, Status may mean anything
    for row, cells in rows:
        cell = {name: cells[at] for name, at in columns.items()}
        response = Response(
            source=f"{table.path}, row {row}",
            source_id=identity.extract(cell[plain(identity.column)]),
            answers={column: cell[plain(column)] for column in wanted},
            date=next((cell[name] for name in DATES if name in cell), ""),
        )
        status = label(cell.get("status", "")) if from_qualtrics else ""
        finished = label(cell.get("finished", 1))
        if finished not in FINISHED | UNFINISHED:
            raise InputError(f"{response.source}: Finished is '{finished}'. It must be 1, 0, True or False.")
        reasons = {
            Reason.ROW_PREVIEW: status in PREVIEW or plain(cell.get("distributionchannel", "")) == "preview",
            Reason.ROW_SPAM: status in SPAM,
            Reason.ROW_WITHDRAWN: response.key in withdrawn,
            Reason.ROW_UNFINISHED: finished in UNFINISHED,
            Reason.ROW_NO_ID: not response.key,
        }
        response.reason = next((reason for reason, applies in reasons.items() if applies), None)
        yield response


def _below_headers(table: Table, rows: list[tuple[int, Cells]], id_column: str) -> list[tuple[int, Cells]]:
    """Drop the wording and ImportId rows. Older exports name their first columns only in the wording row."""
    for at, (_, cells) in enumerate(rows[:2]):
        if any("importid" in plain(cell) for cell in cells):
            return rows[at + 1 :]
    if not rows:
        return rows
    first, names = rows[0][1], [plain(name) for name in table.header]
    if "v1" in names and "responseid" in map(plain, first):
        table.header = [
            wording if re.fullmatch(r"v\d+", name) else original
            for name, original, wording in zip(names, table.header, first, strict=False)
        ]
        return rows[1:]
    # Wording differs in nearly every column, and answers, having few options, do not.
    texts = [plain(cell) for cell in first if cell.strip()]
    distinct = len(texts) > 20 and len(set(texts)) > 0.8 * len(texts) and all(isinstance(label(t), str) for t in texts)
    own = (plain(id_column), *OWN_COLUMNS)
    repeats_a_name = any(
        name in own and name == plain(cell).replace(" ", "") for name, cell in zip(names, first, strict=False)
    )
    return rows[1:] if distinct or repeats_a_name else rows


def _earliest(rows: list[Response]) -> Response:
    """By date, and without dates by position. 01/02 is read both ways, and both must agree."""
    if all(row.answers == rows[0].answers for row in rows) or not all(row.date.strip() for row in rows):
        return rows[0]
    dates = pd.Series([row.date.strip() for row in rows])
    with warnings.catch_warnings(action="ignore"):
        readings = [pd.to_datetime(dates, errors="coerce", dayfirst=way, utc=True) for way in (False, True)]
    if dates.str.match(r"\d{4}-").all():
        readings = [pd.to_datetime(dates, errors="coerce", format="ISO8601", utc=True)]
    firsts = {int(times.argmin()) for times in readings if times.notna().all()}
    if len(firsts) != 1:
        raise InputError(
            f"{rows[0].source}: '{rows[0].source_id}' answered more than once, and the dates ({', '.join(dates)}) "
            "do not say which came first. Use the export as downloaded, with dates like 2023-02-01."
        )
    return rows[firsts.pop()]
