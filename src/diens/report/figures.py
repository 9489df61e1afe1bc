"""The report's charts."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from diens.evaluation.baselines import BASELINES
from diens.metrics.catalogue import DECISIVE, TITLES, VERDICTS
from diens.rewrite.versions import ONE

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#D55E00", "#0072B2", "#56B4E9", "#009E73", "#E69F00", "#CC79A7", "#777777")
MARKERS = "osD^vPX"
STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "figure.constrained_layout.use": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "diens",
    "text.parse_math": False,  # labels are users' text
}


def score_chart(scores: pd.DataFrame) -> Figure:
    """Each model's person score per test set, with the last-name baseline as a line across."""
    figure = Figure(figsize=(10, 4))
    axes = figure.subplots()
    rows = scores[scores.metric == DECISIVE]
    means, sets = rows.groupby(["label", "test_set"]).value.mean(), rows.test_set.unique().tolist()
    labels = rows[~rows.model.isin(BASELINES)].label.unique().tolist()
    width, places = 0.8 / max(2, len(labels)), np.arange(len(sets))
    handles: list[Any] = []
    for number, (label, colour) in enumerate(zip(labels, cycle(COLOURS))):
        shift = (number - (len(labels) - 1) / 2) * width
        handles.append(
            axes.bar(places + shift, means[label].reindex(sets), width * 0.92, color=colour)
        )
    baseline = BASELINES["last_name"].title
    heights = means[baseline].reindex(sets)
    handles.append(axes.hlines(heights, places - 0.45, places + 0.45, "#222222", "dashed"))
    axes.set_xticks(places, sets)
    axes.set(title=TITLES[DECISIVE], ylabel="% of pronouns", ylim=(0, 100))
    axes.grid(axis="y")
    figure.legend(handles, [*labels, baseline], loc="outside lower center", ncols=4)
    return figure


def gap_chart(gaps: pd.DataFrame, reference: str) -> Figure:
    """Bars by test set and label, with their intervals, on each score of pronouns."""
    figure = Figure(figsize=(10, 4))
    labels, sets = gaps.label.unique().tolist(), gaps.test_set.unique().tolist()
    colours = dict(zip(labels, cycle(COLOURS)))
    width = 0.8 / max(2, len(labels))
    for axes, metric in zip(figure.subplots(1, len(VERDICTS), sharey=True), VERDICTS, strict=True):
        for number, label in enumerate(labels):
            own = gaps[(gaps.label == label) & (gaps.metric == metric)]
            rows = own.set_index("test_set").reindex(sets)
            places = np.arange(len(sets)) + (number - (len(labels) - 1) / 2) * width
            axes.bar(places, rows.gap, width * 0.92, color=colours[label])
            axes.vlines(places, rows.low, rows.high, color="#222222", linewidth=1.2)
        axes.axhline(0, color="#222222", linewidth=0.8)
        axes.set_xticks(range(len(sets)), sets, rotation=45 if len(sets) > 4 else 0)
        axes.set(title=TITLES[metric], xlim=(-0.6, len(sets) - 0.4))
        axes.grid(axis="y")
    low, high = figure.axes[0].get_ylim()
    twin = ", or as written" if any(each.startswith(ONE) for each in sets) else ""
    figure.axes[0].set(ylabel=f"points below {reference}{twin}", ylim=(min(low, -1), max(high, 5)))
    handles = [Patch(color=colour) for colour in colours.values()]
    figure.legend(handles, labels, loc="outside lower center", ncols=min(5, len(labels)))
    return figure


def curves(
    summary: pd.DataFrame, subwords: Mapping[str, Sequence[int]], metric: str = DECISIVE
) -> Figure:
    """A score by the number of debiasing documents, and its spread over partitions."""
    rows = summary[(summary.metric == metric) & ~summary.method.isin(BASELINES)]
    rows = rows.assign(documents=rows.train_docs.where(rows.method != "none", 0))
    sizes = sorted(rows.documents.unique())
    figure = Figure(figsize=(10, 4))
    means, spreads = figure.subplots(1, 2)
    for (name, own), colour, marker in zip(
        rows.groupby("test_set", sort=False), cycle(COLOURS), cycle(MARKERS)
    ):
        line = own.set_index("documents").reindex(sizes).reset_index()
        label = str(name)
        if label in subwords:
            label += f" ({'/'.join(map(str, subwords[label]))} subwords)"
        look = ":" if name == "average" else f"{marker}-"
        colour = "black" if name == "average" else colour
        means.plot(line.index, line["mean"], look, color=colour, label=label)
        spreads.plot(line.index, line["std"], look, color=colour)
    _label_sizes(means, sizes, TITLES[metric])
    _label_sizes(spreads, sizes, "Its standard deviation over partitions")
    spreads.set_ylim(bottom=0)
    figure.legend(loc="outside lower center", ncols=4)
    return figure


def _label_sizes(axes: Axes, sizes: Sequence[int], title: str) -> None:
    axes.set_xticks(range(len(sizes)), [str(size) for size in sizes])
    axes.set(title=title, xlabel="debiasing documents", xlim=(-0.3, len(sizes) - 0.7))
    axes.grid(axis="y")
