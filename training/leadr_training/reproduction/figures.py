"""The papers' figures. None shows a word of the corpus, which may not be ours to publish."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator

from leadr.predictions import QUANTILES, Floats
from leadr_training.reproduction.search import PAPERS_BEST

_DOTS_AN_INCH = 80
# Shares above this are all the darkest red, or the few near 1 would bleach the rest.
_DARKEST = 0.4
_RED = "#b2182b"
_CURVES = ("R", "β", "Q", "γ", "sl", "λ")


def draw_stories(stories: list[Floats], path: Path) -> None:
    """Figures 1 and 3: a row for each sentence, and a column for each quantile."""
    figure = Figure((1.2 + 2 * len(stories), 4), layout="constrained")
    panels = figure.subplots(1, len(stories), squeeze=False)[0]
    images = [_heat_map(panel, story) for panel, story in zip(panels, stories, strict=True)]
    panels[0].set_ylabel("Sentence")
    figure.colorbar(images[0], ax=panels, label="Probability", extend="max", aspect=30)
    _save(figure, path)


def draw_means(means: Mapping[str, Floats], path: Path) -> None:
    """Figure 5."""
    figure = Figure((11, 2.4), layout="constrained")
    panels = figure.subplots(1, len(means), squeeze=False)[0]
    for panel, (title, ppds) in zip(panels, means.items(), strict=True):
        _heat_map(panel, ppds)
        panel.set_title(title)
        for (row, column), share in np.ndenumerate(ppds):
            ink = "white" if share > _DARKEST * 0.6 else "black"
            text = f"{100 * share:.0f}"
            panel.text(column + 1, row + 1, text, ha="center", va="center", size=9, color=ink)
    panels[0].set_ylabel("Sentence")
    _save(figure, path)


def draw_search(curves: Mapping[str, Mapping[Any, float]], path: Path) -> None:
    """Figure 4. The dotted line is the paper's best value."""
    figure = Figure((9, 4.6), layout="constrained")
    for panel, name in zip(figure.subplots(2, 3).flat, _CURVES, strict=True):
        _curve(panel, curves[name], name, PAPERS_BEST[name])
    figure.supylabel("Mean ROUGE on dev (equation 6)", size="medium")
    _save(figure, path)


def draw_windows(losses: Mapping[int, float], papers_best: int, path: Path) -> None:
    figure = Figure((4.5, 2.8), layout="constrained")
    panel = figure.subplots()
    _curve(panel, losses, "Sentences in the window", papers_best)
    panel.set_ylabel("Dev loss")
    _save(figure, path)


def _heat_map(panel: Axes, ppds: Floats) -> AxesImage:
    extent = (0.5, QUANTILES + 0.5, len(ppds) + 0.5, 0.5)
    panel.set(xlabel="Predicted quantile", xticks=range(1, QUANTILES + 1, 2))
    panel.yaxis.set_major_locator(MaxNLocator(integer=True))
    return panel.imshow(ppds, "Reds", vmin=0, vmax=_DARKEST, aspect="auto", extent=extent)


def _curve(panel: Axes, points: Mapping[Any, float], label: str, papers_best: float) -> None:
    panel.plot(list(points), list(points.values()), "o-", color=_RED, markersize=4)
    panel.axvline(papers_best, color="grey", linestyle=":")
    panel.set(xlabel=label, xticks=list(points)[:: 1 + len(points) // 8])
    panel.spines[["top", "right"]].set_visible(False)


def _save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=_DOTS_AN_INCH, metadata={"Software": None})
