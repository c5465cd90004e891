"""The one error that users are meant to see, and the wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A setting or a file that the user has to fix. It is shown without a traceback."""


def suggestion(word: object, known: Iterable[str], most: int = 30) -> str:
    """The nearest known word or, if none is near, the known ones."""
    spelled = {name.casefold(): name for name in known}
    if near := get_close_matches(str(word).casefold(), spelled, n=1):
        return f"Did you mean '{spelled[near[0]]}'?"
    return f"Known: {listing(spelled.values(), most)}."


def listing(names: Iterable[object], most: int = 30) -> str:
    texts = [str(name) for name in names]
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more
