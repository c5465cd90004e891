"""The key from real ids to pseudonyms. A folder has one, which only grows, so nobody's pseudonym changes.

A pseudonym is a keyed hash of the id. It tells nothing without the key's secret, and any backup of the key gives
the people who came later the pseudonyms that they had.
"""

import hmac
import json
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from secrets import token_hex

from beadwork.errors import InputError
from beadwork.plumbing.digests import digest, file_digest
from beadwork.writing import write_text

KEY = Path("private/key.json")  # JSON, because a spreadsheet would turn the id 007 into 7
SIMULATED = "simulated"  # the secret of simulated people, whose pseudonyms so follow from the seed
LETTERS = "23456789BCDFGHJKMNQRSTVWXZ"  # no vowel, so no word, and nothing like 0 or 1
LENGTH = 6


@dataclass
class Key:
    secret: str = field(default_factory=token_hex)
    people: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._taken = set(self.people.values())
        if len(self._taken) < len(self.people):
            raise ValueError("two ids share a pseudonym")

    def add(self, source_id: str, simulated: bool, wanted: str | None = None) -> None:
        """Give a newcomer the `wanted` pseudonym if it is free, or else a new one."""
        if source_id in self.people:
            return
        if wanted is None or wanted in self._taken:
            offers = (_derive(SIMULATED if simulated else self.secret, source_id, attempt) for attempt in count())
            wanted = next(offer for offer in offers if offer not in self._taken)
        self.people[source_id] = wanted
        self._taken.add(wanted)


def _derive(secret: str, source_id: str, attempt: int = 0) -> str:
    code = hmac.digest(secret.encode(), f"{attempt} {source_id}".encode(), "sha256")
    return "P" + "".join(LETTERS[byte % len(LETTERS)] for byte in code[:LENGTH])


def read_key() -> Key | None:
    if not KEY.exists():
        return None
    try:
        stored = json.loads(KEY.read_bytes())
        return Key(str(stored["secret"]), dict(stored["people"]))
    except (ValueError, TypeError, KeyError) as error:
        raise damaged(KEY, error) from error


def write_key(key: Key) -> None:
    write_text(json.dumps(asdict(key), indent=1, ensure_ascii=False) + "\n", KEY)


def damaged(path: Path, error: Exception) -> InputError:
    return InputError(f"{path} is damaged ({error}). Restore it; without it, pseudonyms would change.")


def key_digest() -> str | None:
    """The same for any two keys that give everybody the same pseudonym, so it stays as new people are added."""
    try:
        key = read_key()
    except InputError:
        return None  # which reruns intake, where the user is told
    if key is None:
        return None
    assigned = [
        (source_id, pseudonym)
        for source_id, pseudonym in sorted(key.people.items())
        if pseudonym not in (_derive(key.secret, source_id), _derive(SIMULATED, source_id))
    ]
    of_format_1 = [file_digest(path) for path in sorted(KEY.parent.glob("*/key.json"))]
    return digest([key.secret, *assigned, *of_format_1])
