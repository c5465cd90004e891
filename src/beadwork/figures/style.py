"""The look that all figures share: a journal's full width, and colours that colour-blind readers can tell apart."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

WIDTH = 7.0  # inches
# Okabe and Ito's palette, without its yellow, which fades on white.
BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#56B4E9",
    "#666666",
)
COLOURS = [BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY]
MARKERS = "os^DvPX<>*"
DASHES = ["-", "--", "-.", ":"]

STYLE: Any = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # journals ask for embedded TrueType
    "text.parse_math": False,  # a $ in a name is a $
}


def panels(
    count: int = 1, height: float = 2.6, across: int = 3, width: float = WIDTH, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """`count` panels in rows of up to `across`; `height` is a row's."""
    columns, rows = min(count, across), -(-count // across)
    figure = Figure((width, height * rows), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).ravel())
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def looks(names: Iterable[object]) -> dict[Any, dict[str, Any]]:
    """A colour for each name, with a marker and a dash so that colour is never the only cue."""
    styles = zip(names, cycle(COLOURS), cycle(MARKERS), cycle(DASHES))
    return {name: {"color": colour, "marker": marker, "linestyle": dash} for name, colour, marker, dash in styles}


def name_rows(axes: Axes, names: Iterable[str]) -> None:
    """Label the rows 0, 1, 2 and so on, from the top."""
    labels = list(names)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)


def say(axes: Axes, text: str) -> None:
    axes.text(0.5, 0.5, text, ha="center", va="center", color=GREY, transform=axes.transAxes, wrap=True)


def notice(text: str) -> Figure:
    """Stands in for a figure that the data do not allow, since Snakemake expects its file."""
    figure, (axes,) = panels(height=0.8)
    axes.set_axis_off()
    say(axes, text)
    return figure
