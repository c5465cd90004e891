"""AQ-50 and PDI-21 scores. A missing answer leaves the scores that need it empty."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from beadwork.cells import is_missing, label, plain, readings
from beadwork.config.settings import item_columns
from beadwork.errors import InputError, suggestion

AQ_ITEMS, PDI_ITEMS = 50, 21
AQ_AGREE_ITEMS = (2, 4, 5, 6, 7, 9, 12, 13, 16, 18, 19, 20, 21, 22, 23, 26, 33, 35, 39, 41, 42, 43, 45, 46)
AQ_SUBSCALES = {
    "aq_social_skill": (1, 11, 13, 15, 22, 36, 44, 45, 47, 48),
    "aq_attention_switching": (2, 4, 10, 16, 25, 32, 34, 37, 43, 46),
    "aq_attention_to_detail": (5, 6, 9, 12, 19, 23, 28, 29, 30, 49),
    "aq_communication": (7, 17, 18, 26, 27, 31, 33, 35, 38, 39),
    "aq_imagination": (3, 8, 14, 20, 21, 24, 40, 41, 42, 50),
}
AGREEMENT = {"definitely disagree": 1, "slightly disagree": 2, "slightly agree": 3, "definitely agree": 4}
YES_NO = {"yes": 1, "no": 0}
PDI_DIMENSIONS = ("distress", "preoccupation", "conviction")
UNANSWERED = -99.0  # Qualtrics's code for a question that was seen and skipped

Items = str | list[str]
ItemScores = dict[str, pd.DataFrame]  # by scale; a row per person and a column per item


def aq_item_scores(table: pd.DataFrame, items: Items, answers: Mapping[Any, str] | None = None) -> ItemScores:
    fix = "Say what it means under `aq.answers`, as in `1: definitely agree`; codes run both ways in real studies."
    agreement = _decode(table, item_columns(items, AQ_ITEMS), _meanings(AGREEMENT, answers), fix)
    keyed = np.where(agreement.columns.isin(AQ_AGREE_ITEMS), agreement, 5 - agreement)
    likert = pd.DataFrame(keyed, agreement.index, agreement.columns)
    binary = (likert > 2).astype(float).where(likert.notna())
    return {"aq": binary, "aq_likert": likert} | {name: binary[list(own)] for name, own in AQ_SUBSCALES.items()}


def pdi_item_scores(
    table: pd.DataFrame,
    items: Items,
    answers: Mapping[Any, str] | None = None,
    ratings: Mapping[Any, int] | None = None,
    **dimensions: Items,
) -> ItemScores:
    fix = "Say what it means under `pdi.answers`, as in `1: yes`."
    yes = _decode(table, item_columns(items, PDI_ITEMS), _meanings(YES_NO, answers), fix)
    scale = {label(n): n for n in range(1, 6)} | {label(text): n for text, n in (ratings or {}).items()}
    scores = {"pdi": yes}
    for name in PDI_DIMENSIONS:
        if name in dimensions:
            fix = "Ratings run from 1 to 5. Give other labels their number under `pdi.ratings`."
            rated = _decode(table, item_columns(dimensions[name], PDI_ITEMS), scale, fix, only=yes == 1)
            scores[f"pdi_{name}"] = rated.mask(yes == 0, 0)
    if len(scores) == 4:
        scores["pdi_total"] = sum(scores.values())
    return scores


def totals(scores: ItemScores) -> pd.DataFrame:
    return pd.DataFrame({name: items.sum(axis=1, skipna=False).astype("Int64") for name, items in scores.items()})


def internal_consistency(scores: ItemScores) -> pd.DataFrame:
    """Cronbach's alpha over the people who answered every item, with Feldt's 95% interval."""
    from scipy.special import fdtri

    rows = []
    for name, items in scores.items():
        complete = items.dropna()
        n, k = complete.shape
        row: dict[str, Any] = {"scale": name, "items": k, "n": n}
        if n < 3 or not (spread := _spread(complete.sum(axis=1))):
            rows.append(row | {"note": "needs three complete questionnaires whose totals differ"})
            continue
        alpha = k / (k - 1) * (1 - _spread(complete).sum() / spread)
        low, high = 1 - (1 - alpha) * fdtri(n - 1, (n - 1) * (k - 1), [0.975, 0.025])
        rows.append(row | {"alpha": alpha, "low": low, "high": high})
    return pd.DataFrame(rows, columns=["scale", "items", "n", "alpha", "low", "high", "note"])


def _spread(scores: Any) -> Any:
    """n (n - 1) times the variance. For whole scores it is exact, so no digit depends on the order of the rows."""
    return len(scores) * (scores**2).sum() - scores.sum() ** 2


def _meanings(words: dict[str, int], answers: Mapping[Any, str] | None) -> dict[str | float, int]:
    for meaning in (answers or {}).values():
        if plain(meaning) not in words:
            raise InputError(f"Unknown answer '{meaning}'. {suggestion(meaning, words)}")
    mapped = {label(value): words[plain(meaning)] for value, meaning in (answers or {}).items()}
    return {label(word): score for word, score in words.items()} | mapped


def _decode(
    table: pd.DataFrame,
    columns: list[str],
    meanings: dict[str | float, int],
    fix: str,
    only: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The answers as numbers, in columns numbered from 1. Cells outside `only` are not looked at."""
    decoded = {}
    for item, column in enumerate(columns, start=1):
        if column not in table:
            raise InputError(f"There is no column '{column}'. {suggestion(column, map(str, table.columns))}")
        cells = table[column] if only is None else table[column].where(only[item])
        known = {cell: _meaning(str(cell), meanings) for cell in cells.dropna().unique()}
        for cell in (cell for cell, meaning in known.items() if meaning is None):
            raise InputError(f"{cells.index[cells == cell][0]}, column '{column}': unknown answer '{cell}'. {fix}")
        decoded[item] = cells.map(known).astype(float)
    return pd.DataFrame(decoded, table.index)


def _meaning(cell: str, meanings: dict[str | float, int]) -> float | None:
    for reading in readings(cell):
        if reading in meanings:
            return meanings[reading]
    return np.nan if is_missing(cell) or label(cell) == UNANSWERED else None
