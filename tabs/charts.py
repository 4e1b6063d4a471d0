"""The charts: a frame in, a ggplot out. Importing this loads the plotting libraries."""

from collections.abc import Iterable
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
import plotnine as p9
from matplotlib.backends.backend_agg import FigureCanvasAgg
from mizani.breaks import breaks_extended
from PIL import Image

from .font import text_width
from .palette import palette
from .png import encode_png
from .studio import Look

matplotlib.use("agg")
matplotlib.rcParams["text.parse_math"] = False  # A dollar sign in a corpus is text.

INCHES_PER_BAR = 0.23


def to_png(plot: p9.ggplot) -> bytes:
    # Straight from the canvas: ggplot.save draws everything twice, and encodes an alpha channel.
    canvas: Any = FigureCanvasAgg(plot.draw())
    canvas.draw()
    return encode_png(Image.fromarray(np.asarray(canvas.buffer_rgba())))


def short_numbers(values: Iterable[float]) -> list[str]:
    units = ((1e9, "B"), (1e6, "M"), (1e3, "k"))
    return [next((f"{each / size:g}{unit}" for size, unit in units if each >= size), f"{each:g}") for each in values]


def percentages(values: Iterable[float]) -> list[str]:
    return [f"{100 * each:g}%" for each in values]


def _clipped(label: str, width: int) -> str:
    return label if len(label) <= width else f"{label[: width - 1]}…"


def _width(look: Look) -> float:
    return 3.5 if look.narrow else 8.4


def _styled(plot: p9.ggplot, look: Look, scale: Any, series: int, height: float = 4, **more: Any) -> p9.ggplot:
    colours = palette(look.dark)
    theme = p9.theme_minimal(base_size=9 if look.narrow else 12, base_family="DejaVu Sans") + p9.theme(
        figure_size=(_width(look), height),
        dpi=200 if look.narrow else 120,
        text=p9.element_text(color=colours.ink),
        axis_text=p9.element_text(color=colours.ink),
        plot_background=p9.element_rect(fill=colours.paper, color=colours.paper),
        panel_grid_major=p9.element_line(color=colours.rule, size=0.6),
        panel_grid_minor=p9.element_blank(),
        axis_text_y=p9.element_text(margin={"r": 4}),
        axis_ticks=p9.element_blank(),
        legend_position="top" if series > 1 else "none",
        legend_justification="right",
        legend_title=p9.element_blank(),
        plot_margin=0.02 if look.narrow else 0.012,
        **more,
    )
    legend = p9.guide_legend(ncol=2 if look.narrow else 5, byrow=True)
    return plot + theme + scale(colours.series, guide=legend, labels=lambda names: [_clipped(n, 17) for n in names])


def _in_order(labels: Iterable[Any]) -> Any:
    names = [str(label) for label in labels]
    return pd.Categorical(names, list(dict.fromkeys(names)))


def bars(rows: Iterable[Any], values: Any, series: Any, axis: str, look: Look, *, shares: bool = False) -> p9.ggplot:
    """Horizontal bars, the first row on top. Equal rows share a place. A row may be (key, label)."""
    frame = pd.DataFrame({"row": list(rows), "value": list(values)})
    frame["series"] = _in_order([series] * len(frame) if isinstance(series, str) else series)
    names = list(dict.fromkeys(frame["row"]))
    group = frame.groupby("row", sort=False)
    thickness = 0.8 / int(group.size().max())
    frame["top"] = -group.ngroup() + 0.4 - thickness * group.cumcount()
    frame["bottom"] = frame["top"] - thickness
    labels = [_clipped(str(name[-1] if isinstance(name, tuple) else name), 26 if look.narrow else 48) for name in names]
    # Rectangles, with their labels as text to the left of zero, draw in half the time of columns on an axis.
    size, longest = 7.5 if look.narrow else 9.5, frame["value"].max() or 1
    label_share = min(0.7, (max(map(text_width, labels)) + 1) * size / 72 / (0.92 * _width(look)))
    margin = 1.06 * longest / (1 - label_share) * label_share
    texts = pd.DataFrame({"y": [-place for place in range(len(names))], "label": [f"{label} " for label in labels]})
    plot = (
        p9.ggplot(frame, p9.aes(xmin=0, xmax="value", ymin="bottom", ymax="top", fill="series"))
        + p9.geom_rect()
        + p9.geom_text(
            p9.aes(0, "y", label="label"), texts, inherit_aes=False, ha="right", size=size, color=palette(look.dark).ink
        )
        + p9.scale_y_continuous(breaks=[], expand=(0, 0.2))
        + p9.scale_x_continuous(
            breaks=breaks_extended(3 if look.narrow else 5)((0, longest)),
            minor_breaks=[],
            labels=percentages if shares else short_numbers,
            limits=(-margin, 1.06 * longest),
            expand=(0, 0),
        )
        + p9.labs(x=axis)
    )
    count = frame["series"].nunique()
    height = 0.8 + INCHES_PER_BAR * len(names) * (0.8 / thickness) ** 0.5 + (0.2 + 0.12 * count) * (count > 1)
    return _styled(plot, look, p9.scale_fill_manual, count, max(height, 2), axis_title_y=p9.element_blank())


def phrase_bars(frame: pd.DataFrame, look: Look) -> p9.ggplot:
    return bars(frame["Phrase"], frame["Count"], "Count", "Uses", look)


def lines(frame: pd.DataFrame, x: str, y: str, series: str | None, look: Look) -> p9.ggplot:
    """Lines, for the caller to add scales and marks to."""
    data = frame.assign(series=_in_order(frame[series] if series else [""] * len(frame)))
    plot = p9.ggplot(data, p9.aes(x, y, color="series"))
    has_lines = data["series"].value_counts().min() > 1
    plot += p9.geom_line(size=0.9) if has_lines else p9.geom_point()
    return _styled(plot, look, p9.scale_color_manual, data["series"].nunique())


def line_lengths(frame: pd.DataFrame, look: Look) -> p9.ggplot:
    return (
        lines(frame, "Words", "Share", "Source", look)
        + p9.scale_x_log10(labels=short_numbers)
        + p9.scale_y_continuous(labels=percentages)
        + p9.labs(x="Words in the line", y="Share of the source's lines")
    )


def zipf(frame: pd.DataFrame, look: Look) -> p9.ggplot:
    scales = p9.scale_x_log10(labels=short_numbers), p9.scale_y_log10(labels=short_numbers)
    return lines(frame, "Rank", "Count", None, look) + scales[0] + scales[1] + p9.labs(x="Rank of the word", y="Uses")


def coverage(frame: pd.DataFrame, marks: pd.DataFrame, look: Look) -> p9.ggplot:
    colours = palette(look.dark)
    marks = marks.assign(label=[f"{row.Coverage:.0%}: {row.Rank:,}  " for row in marks.itertuples()])
    place: dict[str, Any] = {"data": marks, "inherit_aes": False}
    return (
        lines(frame, "Rank", "Coverage", None, look)
        + p9.geom_point(p9.aes("Rank", "Coverage"), color=colours.series[1], size=2.5, **place)
        + p9.geom_text(
            p9.aes("Rank", "Coverage", label="label"), color=colours.ink, size=8, ha="right", va="bottom", **place
        )
        + p9.scale_x_log10(labels=short_numbers)
        + p9.scale_y_continuous(labels=percentages, limits=(0, 1))
        + p9.labs(x="Commonest words", y="Share of the text covered")
    )


def accuracy(frame: pd.DataFrame, x: str, look: Look) -> p9.ggplot:
    """Top-3 with its 95% interval, against the order or the size."""
    breaks = sorted(set(frame[x]))
    scale = p9.scale_x_continuous if x == "Order" else p9.scale_x_log10
    return (
        lines(frame, x, "Top-3 %", None, look)
        + p9.geom_pointrange(p9.aes(ymin="From", ymax="To"))
        + scale(breaks=breaks, labels=[f"{each:.3g}" for each in breaks])
    )
