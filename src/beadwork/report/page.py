"""Turn a results folder into the blocks of a page, and a template into self-contained HTML."""

import platform
from base64 import b64encode
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from beadwork.config.settings import Settings, features
from beadwork.plumbing.catalogue import Entry, entries
from beadwork.storage import read_table

PACKAGES = ["beadwork", "snakemake", "numpy", "scipy", "pandas", "matplotlib", "seaborn", "statsmodels"]
HIDDEN = ["focal", "delta_aic", "delta_bic", "topic", "poor_recovery"]
PIXELS_PER_CSS_PIXEL = 2.3
LONG_TABLE = 40  # rows; a longer one starts folded


@dataclass
class Block:
    entry: Entry
    image: str = ""
    width: int = 0
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    numeric: list[bool] = field(default_factory=list)
    marked: bool = False
    note: str = ""

    @property
    def folded(self) -> bool:
        return len(self.rows) > LONG_TABLE


@dataclass
class Section:
    blocks: list[Block]
    left_out: list[Entry]


def section(level: str, folder: Path, study: Settings | None = None) -> Section:
    found = Section([], [])
    for entry in entries(level):
        first = next(iter(entry.sources(folder).values()))
        if (study and not entry.possible(features(study))) or pd.read_csv(first, nrows=1).empty:
            found.left_out.append(entry)
        elif entry.kind == "figure":
            png = Path(entry.files(folder)[0]).read_bytes()
            pixels = int.from_bytes(png[16:20])  # the width, from the PNG's header
            found.blocks.append(Block(entry, b64encode(png).decode(), round(pixels / PIXELS_PER_CSS_PIXEL)))
        else:
            found.blocks.append(_table_block(entry, read_table(first)))
    return found


def _table_block(entry: Entry, table: pd.DataFrame) -> Block:
    poor = table.get("poor_recovery", pd.Series(False, table.index))
    if poor.any():
        name = "parameter" if "parameter" in table else "test"
        table[name] += poor.map({True: " †", False: ""})
    # A note that every row shares is said once, in the caption.
    shared = "note" in table and table["note"].notna().all() and table["note"].nunique() == 1
    note = table.pop("note").iloc[0] if shared else ""
    table = table.drop(columns=HIDDEN, errors="ignore").dropna(axis=1, how="all")
    rows = [[cell(value, name) for name, value in row.items()] for row in table.to_dict("records")]
    numeric = [pd.api.types.is_numeric_dtype(table[name]) for name in table]
    return Block(entry, header=list(table), rows=rows, numeric=numeric, marked=poor.any(), note=note)


def cell(value: Any, column: str = "") -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else ""
    if not isinstance(value, float):
        return str(value)
    if column == "p" or column.startswith("p_"):
        return "<0.001" if value < 0.001 else f"{value:.3f}"
    if abs(value) >= 100:
        return f"{value:,.0f}" if value.is_integer() else f"{value:,.1f}"
    return f"{value:z.{1 if abs(value) >= 10 else 3}f}"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (int(count) != 1)}"


def spoken(items: Any) -> str:
    *first, last = [str(item) for item in items]
    return f"{', '.join(first)} and {last}" if first else last


def render(template: str, **context: Any) -> str:
    pages = Environment(loader=PackageLoader("beadwork.report"), autoescape=True, undefined=StrictUndefined)
    pages.filters |= {"spoken": spoken, "counted": counted, "f": format}
    versions = {"Python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    return pages.get_template(template).render(versions=versions, **context)
