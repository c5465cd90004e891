"""The order of people in every table, which follows from their answers alone.

Folds, simulations and resampling take people in this order. It must not depend on ids, pseudonyms or which file
came first: results would then differ between copies of a study, and the order would give something away.
"""

import hashlib

import numpy as np
import pandas as pd


def neutral_order(responses: pd.DataFrame, *others: pd.DataFrame) -> list[str]:
    """People with the same ratings are told apart by the other tables, or else are interchangeable."""
    places = responses[["sequence", "draw"]].to_numpy(float)
    leanings = responses[["evidence", "prior", "belief"]].to_numpy(float) - [0, 0.5, 0.5]
    times = responses["rt"].to_numpy(float)
    further = [_rows_as_text(table) for table in others]
    keys = {}
    for person, rows in responses.groupby("participant").indices.items():
        own = leanings[rows]
        side = np.sign(next(iter(own[np.abs(own) > 0]), 1))  # so that naming the jars the other way changes nothing
        ratings = _digest(places[rows], side * own)
        keys[person] = (ratings, [texts.get(person, "") for texts in further], _digest(times[rows], own))
    return sorted(keys, key=keys.__getitem__)


def in_order(table: pd.DataFrame, people: list[str]) -> pd.DataFrame:
    rank = {person: at for at, person in enumerate(people)}
    return table.sort_values("participant", key=lambda column: column.map(rank), kind="stable", ignore_index=True)


def _rows_as_text(table: pd.DataFrame) -> dict[str, str]:
    texts: dict[str, str] = {}
    for person, *values in table.itertuples(index=False):
        texts[person] = texts.get(person, "") + ",".join(map(str, values))
    return texts


def _digest(*arrays: np.ndarray) -> bytes:
    numbers = np.concatenate([array.ravel() for array in arrays])
    return hashlib.sha256(np.rint(np.nan_to_num(numbers, nan=-99) * 1e6).astype("<i8").tobytes()).digest()
