"""Progress bars that appear only once a job turns out to be long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    return tqdm(items, desc=label, total=total, delay=5, mininterval=2, leave=False, unit="step")
