"""A network's best edges as a picture in which no name covers another."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib.style
import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Patch

from grnbench.data.errors import counted
from grnbench.io.edge_table import EdgeTable
from grnbench.report.style import BLUE, DPI, GREY, INK, SETTINGS, VERMILION, shortened, text_width

USUAL_EDGES, MOST_EDGES = 50, 200
SIGNS = {1: (BLUE, "activates"), -1: (VERMILION, "represses"), 0: (GREY, "sign unknown")}
REGULATOR, TARGET = "#fbe3a6", "#f1f3f5"

# In inches, which are also the units of the axes.
EDGE_LENGTH, BOX_HEIGHT, PADDING, GAP = 0.8, 0.17, 0.1, 0.16
MARGIN, HEADING, TITLE_LETTER, LEGEND, LEGEND_WIDTH = 0.2, 0.35, 0.085, 0.35, 5.4
RULE = 0.18
MOST_PIXELS = 8000


class Block(NamedTuple):
    """Things that are laid out together, each with its centre."""

    size: np.ndarray
    centres: dict[Any, np.ndarray]


def picture(edges: EdgeTable, format: str) -> bytes:
    """The same bytes on every run."""
    # Text stays text, so that a name can be searched for and edited.
    fonts = {"svg.fonttype": "none", "svg.hashsalt": "grnbench", "pdf.fonttype": 42}
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    figure, content = draw_network(edges), io.BytesIO()
    with matplotlib.style.context(["default", fonts]):
        dpi = min(DPI, MOST_PIXELS / max(figure.get_size_inches()))
        figure.savefig(content, format=format, metadata=undated, dpi=dpi)
    return content.getvalue()


@matplotlib.style.context(["default", SETTINGS])
def draw_network(edges: EdgeTable) -> Figure:
    """A panel for each group. The figure grows to fit the names."""
    edges = edges.renamed().without_zeros()
    titles, graphs = zip(*(_best_edges(*group) for group in edges.by_group()), strict=True)
    panels = [_layout(graph) for graph in graphs]
    sizes = [
        np.array([max(panel.size[0], TITLE_LETTER * len(title)), panel.size[1] + HEADING])
        for panel, title in zip(panels, titles, strict=True)
    ]
    corners, size = _shelves(sizes, 2 * MARGIN)
    width, height = np.maximum(size, (LEGEND_WIDTH, 0)) + 2 * MARGIN + (0, LEGEND)
    figure = Figure((width, height))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(-MARGIN, width - MARGIN))
    ax.set_ylim(height - MARGIN, -MARGIN)
    ax.set_axis_off()
    for title, graph, panel, corner, extent in zip(
        titles, graphs, panels, corners, sizes, strict=True
    ):
        ax.text(corner[0], corner[1], title, va="top", size=9, weight="bold")
        if len(panels) > 1:
            ax.plot(corner[0] + np.array([0, extent[0]]), [corner[1] + RULE] * 2, c=GREY, lw=0.5)
        centres = {gene: at + corner + (0, HEADING) for gene, at in panel.centres.items()}
        _draw(ax, graph, centres)
    signs = {sign for graph in graphs for *_, sign in graph.edges(data="sign")}
    figure.legend(handles=_legend(signs), loc="lower left", ncols=5)
    return figure


def _best_edges(group: str | None, edges: EdgeTable) -> tuple[str, nx.DiGraph]:
    best = edges.keep(slice(MOST_EDGES if edges.is_cut else USUAL_EDGES))
    graph, scores = nx.DiGraph(), best["score"]
    shares = (scores - scores.min(initial=0)) / (np.ptp(np.append(scores, 0)) or 1)
    ends = best["regulator"].cells(), best["target"].cells()
    for *pair, share, sign in zip(*ends, shares, best.numbers("sign").tolist(), strict=True):
        graph.add_edge(*pair, share=share, sign=sign)
    count = counted(len(edges), "edge")
    title = count if len(best) == len(edges) else f"best {len(best)} of {count}"
    return title.capitalize() if group is None else f"{shortened(group, 30)}: {title}", graph


def _box(gene: str) -> np.ndarray:
    return np.array([text_width([gene]) + PADDING, BOX_HEIGHT])


def _layout(graph: nx.DiGraph) -> Block:
    """Each connected part by itself, the largest first."""
    parts = sorted(map(sorted, nx.weakly_connected_components(graph)), key=len, reverse=True)
    blocks = [_layout_part(graph, genes) for genes in parts]
    corners, size = _shelves([block.size for block in blocks], 2 * GAP)
    placed = zip(blocks, corners, strict=True)
    return Block(
        size, {g: at + corner for part, corner in placed for g, at in part.centres.items()}
    )


def _layout_part(graph: nx.DiGraph, genes: list[str]) -> Block:
    links = nx.Graph()
    links.add_nodes_from(genes)
    links.add_edges_from(graph.edges(genes))
    boxes = np.array([_box(gene) for gene in genes])
    crowding = max(1, math.sqrt(links.size() / len(genes)))
    for first, second, facts in links.edges(data=True):
        # A hub's targets need a wider circle, or they could not all be read.
        busiest = max(links.degree[first], links.degree[second])
        facts["weight"] = max(EDGE_LENGTH, 0.13 * busiest**0.8) + 0.6 * boxes[:, 0].mean() - 0.2
    places = nx.kamada_kawai_layout(links)
    drawn = sum(math.dist(places[first], places[second]) for first, second in links.edges)
    scale = crowding * links.size("weight") / drawn if drawn else 1
    centres = _apart(scale * np.array([places[gene] for gene in genes]), boxes + GAP)
    centres -= (centres - boxes / 2).min(axis=0)
    return Block((centres + boxes / 2).max(axis=0), dict(zip(genes, centres, strict=True)))


def _apart(centres: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Nudge boxes that overlap, and widen the whole a little, until none do."""
    first, second = np.triu_indices(len(centres), 1)
    needed = (boxes[first] + boxes[second]) / 2
    while True:
        between = centres[first] - centres[second]
        overlap = needed - abs(between)
        if not (clashes := (overlap > 0).all(axis=1)).any():
            return centres
        shorter_way = np.eye(2)[overlap.argmin(axis=1)] * clashes[:, None]
        nudge = np.copysign(overlap / 2 + 0.002, between) * shorter_way
        np.add.at(centres, first, nudge)
        np.add.at(centres, second, -nudge)
        centres *= 1.002


def _shelves(sizes: Sequence[np.ndarray], gap: float) -> tuple[list[np.ndarray], np.ndarray]:
    """The corners of rectangles in rows that make a landscape page, and the size of the whole."""
    area = sum(np.prod(size + gap) for size in sizes)
    width = max([1.5 * math.sqrt(area), *(size[0] for size in sizes)])
    corners, whole, x, y = [], np.zeros(2), 0.0, 0.0
    for size in sizes:
        if x + size[0] > width:
            x, y = 0, whole[1] + gap
        corners.append(np.array([x, y]))
        whole = np.maximum(whole, corners[-1] + size)
        x += size[0] + gap
    return corners, whole


def _draw(ax: Axes, graph: nx.DiGraph, centres: Mapping[str, np.ndarray]) -> None:
    boxes = {}
    for gene, centre in centres.items():
        size, colour = _box(gene), REGULATOR if graph.out_degree[gene] else TARGET
        style = "round,pad=0,rounding_size=0.06"
        boxes[gene] = FancyBboxPatch(
            tuple(centre - size / 2), size[0], size[1], style, fc=colour, ec=GREY, lw=0.5
        )
        ax.add_artist(boxes[gene]).set_zorder(2)
        ax.text(centre[0], centre[1], shortened(gene), ha="center", va="center_baseline", color=INK)
    for regulator, target, facts in graph.edges(data=True):
        reverse = graph.get_edge_data(target, regulator)
        is_mutual = reverse is not None and reverse["sign"] == facts["sign"]
        if is_mutual and (reverse["share"], target) > (facts["share"], regulator):
            continue  # the stronger of the two is drawn, with both heads
        arrow = FancyArrowPatch(
            tuple(centres[regulator]),
            tuple(centres[target]),
            arrowstyle=_heads(facts["sign"], is_mutual),
            connectionstyle=f"arc3,rad={0.15 if reverse and not is_mutual else 0}",
            patchA=boxes[regulator],
            patchB=boxes[target],
            shrinkA=2 * is_mutual,
            color=SIGNS[facts["sign"]][0],
            linewidth=0.4 + 1.2 * facts["share"],
        )
        ax.add_artist(arrow)


def _heads(sign: int, is_mutual: bool) -> str:
    if sign < 0:
        return f"|-|,widthA={3 * is_mutual},widthB=3"
    return f"{'<|' * is_mutual}-|>,head_length=5,head_width=2.2"


def _legend(signs: set[int]) -> list[Any]:
    genes = [
        Patch(fc=colour, ec=GREY, lw=0.5, label=label)
        for colour, label in ((REGULATOR, "regulator"), (TARGET, "target"))
    ]
    shown = [SIGNS[sign] for sign in SIGNS if sign in signs]
    return [*genes, *(Line2D([], [], color=colour, label=label) for colour, label in shown)]
