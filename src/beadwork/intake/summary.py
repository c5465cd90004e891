"""What `beadwork check` prints about a study."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from beadwork.intake.study import Intake


def summarise(name: str, intake: Intake, key: Mapping[str, str]) -> str:
    """People who are not in `key` get their pseudonyms at the next run."""
    ledger, responses = intake.ledger, intake.results["responses"]
    ledger = ledger.assign(source=[Path(source).name for source in ledger["source"]])
    lines = [f"== {name} ==", *(f"{count:>6}  {step}" for step, count in intake.results["flow"].to_numpy() if count)]
    included = ledger.query("status == 'included' and unit == 'session'")
    surveyed = ledger.query("status == 'included' and unit == 'questionnaire'")["participant"]
    included = included.assign(questionnaire=included["participant"].isin(surveyed).map({True: "yes", False: "no"}))
    included = included.assign(participant=[key.get(person, "(new)") for person in included["participant"]])
    lines += _section("In", included[["participant", "source_id", "questionnaire", "source"]])
    lines += _section("Out", ledger.query("status == 'excluded'")[["reason", "source_id", "source", "detail"]])
    if len(responses):
        own = responses[responses["participant"] == ledger.loc[included.index[0], "participant"]]
        first = own[own["sequence"] == own["sequence"].iloc[0]]
        first = first[["draw", "bead", "evidence", "prior", "belief"]].round(3)
        count = own["sequence"].nunique()
        title = f"The first of the first person's {count} sequences (a belief is the probability of jar A)"
        lines += _section(title, first)
    return "\n".join(lines)


def _section(title: str, table: pd.DataFrame) -> list[str]:
    if table.empty:
        return ["", f"{title}: nobody"]
    # An id could hold a terminal's control codes.
    cells = table.astype("str").fillna("").replace(r"[\x00-\x1f\x7f-\x9f]", "?", regex=True)
    rows = [list(table.columns), *cells.to_numpy().tolist()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["", title, *("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]
