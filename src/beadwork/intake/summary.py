"""What `beadwork check` prints about a study."""

from pathlib import Path

import pandas as pd

from beadwork.intake.study import Intake


def summarise(name: str, intake: Intake) -> str:
    ledger, responses = intake.ledger, intake.results["responses"]
    ledger = ledger.assign(source=[Path(source).name for source in ledger["source"]])
    lines = [f"== {name} ==", *(f"{count:>6}  {step}" for step, count in intake.results["flow"].to_numpy() if count)]
    included = ledger.query("status == 'included' and unit == 'session'")
    surveyed = ledger.query("status == 'included' and unit == 'questionnaire'")["participant"]
    included = included.assign(questionnaire=included["participant"].isin(surveyed).map({True: "yes", False: "no"}))
    lines += _section("In", included[["participant", "source_id", "questionnaire", "source"]])
    lines += _section("Out", ledger.query("status == 'excluded'")[["reason", "source_id", "source", "detail"]])
    if len(responses):
        person, sequence = responses.iloc[0][["participant", "sequence"]]
        own = responses[responses["participant"] == person]
        first = own[own["sequence"] == sequence][["draw", "bead", "evidence", "prior", "belief"]].round(3)
        title = f"The first of {person}'s {own['sequence'].nunique()} sequences (a belief is the probability of jar A)"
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
