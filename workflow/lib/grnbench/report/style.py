"""The look that all figures share: colours by method, a grid of panels in inches, and saving."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import matplotlib
import matplotlib.figure
import matplotlib.style
from fontTools import subset
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from PIL import Image

from grnbench.report.document import CONTROL, Figure, digest

WIDTH = 7.2  # inches: two columns of a journal
DPI = 200
FONT_SIZE = 7.5
INK, GREY, FAINT = "#1c2430", "#8a929c", "#e4e7eb"
MARKERS = "osD^vPX<>*"

# Okabe and Ito's palette for the papers' methods, and Paul Tol's muted one for all others.
ORANGE, VERMILION, SKY, PINK = "#E69F00", "#D55E00", "#56B4E9", "#CC79A7"
GREEN, BLUE, YELLOW = "#009E73", "#0072B2", "#F0E442"
FIXED = {
    **dict.fromkeys(["genere", "hc", "dfs"], ORANGE),
    **dict.fromkeys(["aracne", "mmhc", "mmpc"], VERMILION),
    **dict.fromkeys(["inlocanda-min", "fphc-d1", "fpns-d1"], SKY),
    **dict.fromkeys(["inlocanda-prod", "cas"], PINK),
    **dict.fromkeys(["inlocanda-avg", "fphc-d3", "fpns-d3"], GREEN),
    **dict.fromkeys(["inlocanda-wavg", "inlocanda", "node2vec", "fphc-m2", "fpns-m2"], BLUE),
    **dict.fromkeys(["transitive", "sparse-candidate"], YELLOW),
    **dict.fromkeys(["weighted-transitive", "fphc-d5", "fpns-d5"], "#000000"),
}
SPARE = ["#332288", "#999933", "#882255", "#44AA99"]
RESERVE = ["#117733", "#CC6677", "#AA4499", "#DDCC77"]  # pale, or near another colour

SETTINGS = {
    "font.size": FONT_SIZE,
    "text.parse_math": False,  # a name with dollar signs is no formula
    "text.color": INK,
    "axes.titlesize": FONT_SIZE + 0.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # a fixed place spares measuring every tick
    "axes.titlepad": 4,
    "axes.labelpad": 2,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.2,
    **{f"{axis}tick.color": GREY for axis in "xy"},
    **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    **{f"{axis}tick.labelsize": FONT_SIZE - 0.5 for axis in "xy"},
    **{f"{axis}tick.major.size": 2 for axis in "xy"},
    **{f"{axis}tick.major.pad": 2 for axis in "xy"},
}


def colours(methods: Iterable[str]) -> dict[str, str]:
    """Grey for a control, and otherwise a colour that the name picks unless another has it."""
    chosen: dict[str, str] = {}
    for name in sorted(set(methods), key=lambda name: (name not in FIXED, name)):
        start = digest(name) % len(SPARE)
        wishes = [FIXED[name]] if name in FIXED else []
        wishes += SPARE[start:] + SPARE[:start] + RESERVE
        free = (colour for colour in wishes if colour not in chosen.values())
        chosen[name] = GREY if name.endswith(CONTROL) else next(free, wishes[0])
    return chosen


def shortened(name: str, limit: int = 44) -> str:
    return name if len(name) <= limit else f"{name[: limit // 2 - 1]}…{name[-(limit // 2) :]}"


def text_width(names: Iterable[str]) -> float:
    """The inches that the longest of these labels takes."""
    font = FontProperties(size=FONT_SIZE)
    sizes = (text_to_path.get_text_width_height_descent(shortened(n), font, False) for n in names)
    return max((width for width, _, _ in sizes), default=0) / 72


class _Sheet(matplotlib.figure.Figure):
    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context({"pdf.fonttype": 42}):  # journals refuse Type 3
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        """Lets a notebook show the figure before anything has loaded pyplot."""
        self.savefig(png := io.BytesIO(), format="png", dpi=120)
        return png.getvalue()


def sheet(
    title: str,
    count: int,
    columns: int,
    height: float,
    *,
    left: float = 0.55,
    right: float = 0.15,
    across: float = 0.25,
    above: float = 0.25,
    below: float = 0.42,
    legend: Sequence[Line2D] = (),
) -> tuple[matplotlib.figure.Figure, list[Axes]]:
    """A titled figure with `count` panels, row by row. Margins and gaps are in inches."""
    columns = min(columns, count)
    labels = [shortened(str(line.get_label())) for line in legend]
    per_line = max(1, int((WIDTH - 0.2) / (text_width(labels) + 0.55)))
    top, step = 0.32 + 0.17 * math.ceil(len(legend) / per_line), above + height + below
    total = top + step * math.ceil(count / columns)
    width = (WIDTH - left - right - across * (columns - 1)) / columns
    figure = _Sheet((WIDTH, total), dpi=DPI)
    figure.text(0.1 / WIDTH, 1 - 0.2 / total, shortened(title, 96), size=9.5)
    if legend:
        corner = (0.05 / WIDTH, 1 - 0.25 / total)
        figure.legend(
            legend, labels, loc="upper left", bbox_to_anchor=corner, ncols=per_line, borderaxespad=0
        )
    places = (divmod(panel, columns) for panel in range(count))
    corners = [
        (left + x * (width + across), total - top - (y + 1) * step + below) for y, x in places
    ]
    size = width / WIDTH, height / total
    return figure, [figure.add_axes((x / WIDTH, y / total, *size)) for x, y in corners]


def drawn(figure: Figure) -> matplotlib.figure.Figure:
    """Drawn in full while the style holds, since matplotlib makes ticks only as it draws."""
    with matplotlib.style.context(["default", SETTINGS]):
        FigureCanvasAgg(result := figure.draw()).draw()
    return result


def render(figure: Figure) -> dict[str, bytes]:
    """The bytes of each format, which depend on neither the clock nor the user's matplotlibrc."""
    pdf, png, result = io.BytesIO(), io.BytesIO(), drawn(figure)
    canvas = cast(FigureCanvasAgg, result.canvas)
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    palette = image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    palette.save(png, "png", dpi=(DPI, DPI))  # a third of the bytes of full colour
    with matplotlib.style.context(["default", SETTINGS]), _without_layout_tables():
        result.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return {"png": png.getvalue(), "pdf": pdf.getvalue()}


@contextmanager
def _without_layout_tables() -> Iterator[None]:
    """A PDF places each glyph itself, and pruning these from its font is a fifth of the work."""
    usual = subset.Options._drop_tables_default
    subset.Options._drop_tables_default = [*usual, "GDEF", "GPOS", "GSUB", "MATH", "kern"]
    try:
        yield
    finally:
        subset.Options._drop_tables_default = usual
