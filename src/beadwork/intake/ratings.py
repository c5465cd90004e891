"""Turn a session's rows into sequences of beads and beliefs, and stop at any value that cannot be right."""

import math
from collections import Counter
from functools import cache
from typing import NamedTuple

from beadwork.cells import EITHER_MARK, label, number
from beadwork.config.settings import Settings
from beadwork.errors import InputError, listing
from beadwork.intake.fields import Field
from beadwork.intake.sessions import Row, Session

MAX_DRAWS = 1000


class Rating(NamedTuple):
    sequence: int
    draw: int
    bead: str | None
    evidence: float
    prior: float
    belief: float
    rt: float


class Handful(NamedTuple):
    """One screen of the closing block."""

    prior: float
    evidence: float
    share_for_a: float
    belief: float


class Reader:
    def __init__(self, study: Settings) -> None:
        self.settings, self.jars = study["responses"], study["jars"]
        self.colours = {label(colour): colour for colour in self.jars["a"]}
        self.fields = {k: Field.of(self.settings[k]) for k in Row._fields if k in self.settings}
        self.evidence = cache(self._evidence)

    def sequences(self, session: Session) -> list[list[Row]]:
        """The real sequences, after practice."""
        draws, labelled = self.settings.get("draws"), "sequence" in self.fields
        found: list[list[Row]] = []
        labels: list[str | float] = []
        for row in self._rating_rows(session.rows["rating"]):
            full = bool(found) and len(found[-1]) - (not found[-1][0].bead) == draws
            if labelled and not found and not row.sequence:
                raise _error(session, row, "the first kept row has no sequence. Correct `sequence`, or use `draws`.")
            name = label(row.sequence) if row.sequence or not labels else labels[-1]
            if not found or (name != labels[-1] if labelled else full or not row.bead):
                found.append([])
                labels.append(name)
            elif full or not row.bead:
                problem = f"has more than {draws} beads" if row.bead else "has a row with no bead after its start"
                raise _error(
                    session, row, f"sequence '{row.sequence}' {problem}. Check `draws`, `sequence` and `keep`."
                )
            found[-1].append(row)
            if len(found[-1]) > MAX_DRAWS + 1:
                raise _error(session, row, f"a sequence is past the limit of {MAX_DRAWS} beads. Set `keep` or `draws`.")
        recurring = Counter(name for name, rows in zip(labels, found, strict=True) if len(rows) == 1)
        if labelled and draws != 1 and any(count > 1 for count in recurring.values()):
            raise _error(session, found[0][0], "the sequences' rows are mixed. Sort a copy by sequence, then draw.")
        return found[self.settings["practice_sequences"] :]

    def _rating_rows(self, rows: list[Row]) -> list[Row]:
        """Without `keep`, a row with neither bead nor rating is another screen, unless a draw 0 is due."""
        if "keep" in self.settings:
            return rows
        opens = any(row.rating and not row.bead for row in rows)
        kept: list[Row] = []
        beads = 0
        for row, following in zip(rows, [*rows[1:], Row(0)], strict=True):
            between = beads % self.settings.get("draws", 1) == 0
            if "sequence" in self.fields and kept:
                between = bool(following.sequence) and following.sequence != kept[-1].sequence
            due = opens and following.bead and between and (not kept or kept[-1].bead)
            if row.bead or row.rating or due:
                kept.append(row._replace(sequence=row.sequence or following.sequence) if due else row)
                beads += bool(row.bead)
        return kept

    def ratings(self, session: Session, sequence: int, rows: list[Row]) -> list[Rating]:
        prior, majority = (self._share(session, rows, key) for key in ("prior", "majority"))
        found = []
        for draw, row in enumerate(rows, start=bool(rows[0].bead)):
            colour = self._colour(session, row, row.bead) if row.bead else None
            evidence = self.evidence(colour, majority) if colour else math.nan
            rt = self._number(session, row, "rt", -math.inf, math.inf)
            found.append(Rating(sequence, int(draw), colour, evidence, prior, self._belief(session, row), rt))
        return found

    def handful(self, session: Session, row: Row) -> Handful:
        prior, majority = (self._share(session, [row], key) for key in ("prior", "majority"))
        evidence = [self.evidence(self._colour(session, row, bead), majority) for bead in row.beads.split("|")]
        share = sum(1 if s > 0 else 0 if s < 0 else 0.5 for s in evidence) / len(evidence)
        return Handful(prior, sum(evidence), share, self._belief(session, row))

    def _colour(self, session: Session, row: Row, bead: str) -> str:
        if label(bead) not in self.colours:
            raise _error(
                session, row, f"the bead '{bead[:80]}' is not in `jars` ({listing(self.colours.values())}). "
                "Add that colour, or correct `bead` or `keep`.",
            )  # fmt: skip
        return self.colours[label(bead)]

    def _evidence(self, colour: str, majority: float) -> float:
        """The log likelihood ratio. Under `majority`, the other colours share the rest as they do in `jars`."""
        shares = []
        for jar in (self.jars["a"], self.jars["b"]):
            main, total = max(jar, key=jar.get), sum(jar.values())
            if math.isnan(majority):
                shares.append(jar[colour] / total)
            else:
                shares.append(majority if colour == main else (1 - majority) * jar[colour] / (total - jar[main]))
        return math.log(shares[0]) - math.log(shares[1])

    def _belief(self, session: Session, row: Row) -> float:
        sure_a, sure_b = (self.settings["slider"][end] for end in ("sure_a", "sure_b"))
        rating = self._number(session, row, "rating", min(sure_a, sure_b), max(sure_a, sure_b))
        return round(abs(rating - sure_b) / abs(sure_a - sure_b), 12)

    def _share(self, session: Session, rows: list[Row], key: str) -> float:
        """A sequence's prior or majority: the first one in its rows."""
        if key not in self.fields:
            return 0.5 if key == "prior" else math.nan
        field = self.fields[key]
        row = next((row for row in rows if getattr(row, key)), None)
        if row is None:
            message = (
                f"the sequence that starts here has no {key} in column '{field.column}'. Correct `{key}` or `keep`."
            )
            raise _error(session, rows[0], message)
        share = round(self._number(session, row, key, 0, field.out_of) / field.out_of, 12)
        if key == "majority" and not 1 / len(self.colours) <= share < 1:
            raise _error(session, row, f"{row.majority} cannot be the main colour's share. Correct `majority`.")
        return share

    def _number(self, session: Session, row: Row, key: str, low: float, high: float) -> float:
        text = getattr(row, key)
        if not text:
            return math.nan
        percent = text.endswith("%") and math.isfinite(high)
        value = number(text[:-1] if percent else text)
        if value and (either := EITHER_MARK.fullmatch(text)) and 1000 * value <= high:
            if session.decimal_marks == {".", ","} - {either[1]}:
                value = round(1000 * value)
            elif either[1] == "," and "," not in session.decimal_marks:
                problem = "whose comma may mark decimals or thousands. Save a copy with no thousands separator"
                raise self._bad_value(session, row, key, problem)
        if value is None:
            problem = "which is not a number. Correct the mapping, or set `keep` to the rows that are ratings"
            raise self._bad_value(session, row, key, problem)
        value = value / 100 * high if percent else value
        if not low <= value <= high:
            setting = "slider" if key == "rating" else "out_of"
            raise self._bad_value(session, row, key, f"which is outside {low:g} to {high:g}. Correct `{setting}`")
        return value

    def _bad_value(self, session: Session, row: Row, key: str, problem: str) -> InputError:
        column, text = self.fields[key].column, getattr(row, key)
        return _error(session, row, f"the {key} in column '{column}' is '{text[:80]}', {problem}.")


def _error(session: Session, row: Row, message: str) -> InputError:
    return InputError(f"{session.path}, row {row.row}: {message}")
