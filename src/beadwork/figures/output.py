"""Draw a catalogue's figure from its tables, and save it."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from beadwork.figures.style import GREY, STYLE, notice
from beadwork.plumbing.catalogue import Entry
from beadwork.writing import replacing

UNDATED = {"CreationDate": None}  # the same tables give the same bytes


def draw(entry: Entry, tables: dict[str, pd.DataFrame], png: Path | str, pdf: Path | str, simulated: bool) -> None:
    with mpl.rc_context(STYLE):
        if next(iter(tables.values())).empty:
            figure = notice(f"{entry.title} is left out: {entry.absent}.")
        else:
            figure = getattr(import_module(f"beadwork.figures.{entry.module}"), entry.name)(**tables)
        write_pages([figure], pdf, simulated)
        figure.set_layout_engine("none")  # the PDF's layout serves the PNG too
        with replacing(png) as scratch:
            figure.savefig(scratch, pil_kwargs={"compress_level": 3})


def write_pages(figures: Iterable[Figure], path: Path | str, simulated: bool) -> None:
    with mpl.rc_context(STYLE), replacing(path) as scratch, PdfPages(scratch, metadata=UNDATED) as pdf:
        for figure in figures:
            if simulated:
                figure.suptitle("Simulated data", x=0.995, ha="right", fontsize=7, color=GREY)
            pdf.savefig(figure)
