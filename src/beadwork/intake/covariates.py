"""Questionnaire columns carried along as numbers or categories. What could identify someone is refused."""

import pandas as pd

from beadwork.cells import is_missing, label, plain
from beadwork.errors import InputError
from beadwork.intake.scoring import UNANSWERED

MAX_CATEGORIES = 10
# An address on the web or a network, a phone number, a coordinate, several lines, or long text.
IDENTIFYING = r"\S@\S|://|\d+(?:[.:]\w+){3}|(?:\d[ -]?){7}|\d[.,]\d{4}|\n|.{41}"


def read_covariate(cells: pd.Series, ids: list[str]) -> pd.Series:
    """`cells` is named for its column, and its index says where each cell is. `ids` are the rows' own."""
    given = cells[~cells.map(is_missing).astype(bool) & (cells.map(label) != UNANSWERED)]
    labels = given.map(label)
    numeric = labels.map(lambda value: isinstance(value, float)).astype(bool)
    is_id = labels == pd.Series([label(own) for own in ids], cells.index, object)[given.index]
    identifying = given.str.contains(IDENTIFYING) | (is_id & (~numeric | is_id.all()))
    free_text = not numeric.all() and (labels.nunique() > MAX_CATEGORIES or (labels.is_unique and len(labels) > 3))
    if 0.5 <= numeric.mean() < 1:
        odd, problem = given[~numeric], "is not a number, unlike the rest of the column. Correct or empty it in a copy"
    elif identifying.any() or free_text:
        odd = given[identifying if identifying.any() else ~numeric]
        problem = (
            "looks like free text or an identifier. A covariate holds numbers of up to 6 digits and 3 decimals, "
            f"or up to {MAX_CATEGORIES} short categories that people share"
        )
    else:
        return (labels.astype(float) if numeric.all() else given.map(plain)).reindex(cells.index)
    raise InputError(f"{odd.index[0]}, column '{cells.name}': '{odd.iloc[0][:60]}' {problem}.")
