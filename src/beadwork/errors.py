"""The one error that users are meant to see, and the wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A setting or a file that the user has to fix. It is shown without a traceback."""


def did_you_mean(word: object, known: Iterable[str]) -> str:
    spelled = {name.casefold(): name for name in known}
    return "".join(
        f"Did you mean '{spelled[near]}'? " for near in get_close_matches(str(word).casefold(), spelled, n=1)
    )


def suggestion(word: object, known: Iterable[str]) -> str:
    """The nearest known word or, if none is near, the known ones."""
    names = list(known)
    return did_you_mean(word, names).strip() or f"Known: {listing(names) or 'none'}."


def listing(names: Iterable[object], most: int = 30) -> str:
    texts = [str(name) for name in names]
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + more
