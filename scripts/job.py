"""What every script shares: its rule's tables, its record, its log, and errors that users can read."""

import gc
import resource
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Self, TypeVar

# Most jobs last under a second, and a fifth of that went on collecting garbage among the imports.
gc.set_threshold(200_000)

import pandas as pd

from beadwork.errors import InputError
from beadwork.plumbing.records import begin_record, finish_record, record_path
from beadwork.storage import read_chunks, write_table

Item = TypeVar("Item")


class Job:
    def __init__(self, private: bool = False) -> None:
        """The errors of a `private` job can hold ids, so they go to the terminal and not to its log."""
        self.rule = sys.modules["__main__"].snakemake
        self.params, self.wildcards, self.private = self.rule.params, self.rule.wildcards, private

    def __enter__(self) -> Self:
        self.record = begin_record(record_path(self.rule.log[0]), self.rule.input, self.rule.output)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            if not error:
                finish_record(record_path(self.rule.log[0]), self.record, dict(self.params.items()))
        except OSError as unwritten:
            error = unwritten
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        outcome = f"{self.rule.rule}: {time.process_time():.2f} s, {megabytes:.0f} MB"
        if error:
            expected = isinstance(error, InputError | OSError)
            message = f"Error: {error}" if expected else "".join(traceback.format_exception(error))
            print(f"\n{message}\n", file=sys.stderr)
            outcome = "Stopped. `beadwork check` shows why." if self.private else message
        with suppress(OSError):  # on a full disk, the message above is the one that matters
            Path(self.rule.log[0]).write_text(outcome + "\n", encoding="utf-8")
        gc.freeze()  # and as much again on the way out
        if error:
            sys.exit(1)

    def table(self, name: str) -> pd.DataFrame:
        """An input table, or the chunks of one. An optional input that is absent is empty."""
        paths = self.rule.input[name]
        return read_chunks([paths] if isinstance(paths, str) else paths)

    def write(self, **tables: pd.DataFrame) -> None:
        for name, table in tables.items():
            write_table(table, self.rule.output[name])

    def share(self, items: list[Item]) -> list[Item]:
        """This chunk's run of the items, so that the chunks joined in order keep the items' order."""
        at, count = int(self.wildcards.chunk), self.params.chunks
        return items[-(-at * len(items) // count) : -(-(at + 1) * len(items) // count)]

    def share_of_people(self, responses: pd.DataFrame) -> pd.DataFrame:
        return responses[responses["participant"].isin(self.share(list(responses["participant"].unique())))]
