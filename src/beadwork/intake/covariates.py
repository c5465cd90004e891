"""Questionnaire columns carried along as numbers or categories. Free text is refused."""

import re

import pandas as pd

from beadwork.errors import InputError
from beadwork.intake.scoring import UNANSWERED
from beadwork.intake.values import is_missing, label, plain

MAX_CATEGORIES = 10
MAX_CATEGORY_LENGTH = 40


def read_covariate(cells: pd.Series) -> pd.Series:
    """`cells` is named for its column, and its index says where each cell is."""
    given = cells[~cells.map(is_missing).astype(bool) & (cells.map(label) != UNANSWERED)]
    labels = given.map(label)
    numeric = labels.map(lambda value: isinstance(value, float)).astype(bool)
    if numeric.all():
        return labels.astype(float).reindex(cells.index)
    words = given[~numeric]
    if numeric.mean() >= 0.5:
        problem = "is not a number, unlike the rest of the column. Correct or empty it in a copy"
    else:
        odd = words[(words.str.len() > MAX_CATEGORY_LENGTH) | words.str.contains(r"\S@\S|://|\n", flags=re.DOTALL)]
        if odd.empty and labels.nunique() <= MAX_CATEGORIES:
            return given.map(plain).reindex(cells.index)
        words = words if odd.empty else odd
        problem = (
            "looks like free text, which could identify someone. A covariate holds numbers, or at most "
            f"{MAX_CATEGORIES} categories of up to {MAX_CATEGORY_LENGTH} characters"
        )
    raise InputError(f"{words.index[0]}, column '{cells.name}': '{words.iloc[0][:60]}' {problem}.")
