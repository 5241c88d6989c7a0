"""The chart of docs/benchmarks.md."""

import statistics
from collections.abc import Sequence
from pathlib import Path

from rivalry import Result


def draw(results: Sequence[Result], path: Path) -> None:
    """A bar for each workload's median ratio, and a dot for each of its maps."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    ratios: dict[str, list[float]] = {}
    for result in results:
        ratios.setdefault(result.workload, []).append(result.ratio)
    figure = Figure(figsize=(7.5, 0.32 * len(ratios) + 1), layout=ConstrainedLayoutEngine(w_pad=0.15, h_pad=0.15))
    axes = figure.subplots()
    for row, each in enumerate(ratios.values()):
        median = statistics.median(each)
        axes.barh(row, median - 1, left=1, height=0.6, color="#7fb2d9")
        if len(each) > 1:
            axes.plot(each, [row] * len(each), "o", markersize=3.5, color="#1b4468")
        axes.annotate(f"{median:,.{int(median < 20)}f}×", (max(each), row), (6, -3), textcoords="offset points")
    axes.set(xscale="log", xlabel="times as fast as the fastest peer\n(bar: the median; dots: each map)")
    axes.set_xlim(min(1, *map(min, ratios.values())) / 1.3, 4 * max(map(max, ratios.values())))
    axes.xaxis.set_major_formatter("{x:,g}×")
    axes.set_yticks(range(len(ratios)), [workload.replace("`", "") for workload in ratios])  # the names are Markdown
    axes.set_ylim(len(ratios) - 0.3, -0.7)
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "fastgrid"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
