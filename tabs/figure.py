"""A view as a value (a picture, its numbers and a note), and the HTML that shows it."""

import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd
from shiny import ui

_PERCENT_COLUMNS = ("Share", "Coverage", "Corpus share", "Model probability")
_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")


@dataclass(frozen=True)
class Figure:
    title: str
    numbers: pd.DataFrame | None = None
    png: bytes | None = None
    alt: str = ""
    note: str = ""
    most_rows: int | None = None
    """For the table on the page, since a browser takes 0.1 s to lay out a thousand. The CSV has them all."""


def to_csv(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, for Excel, and with a quote before any text that a spreadsheet would run."""
    safe = frame.map(lambda cell: f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell)
    return safe.to_csv(index=False).encode("utf-8-sig")


def _cell(column: str, value: Any) -> str:
    if column == "Phrase":
        return f'<td><button type="button" class="term" title="Look up">{escape(value)}</button></td>'
    if isinstance(value, str):
        return f"<td>{escape(value)}</td>"
    text = "–" if pd.isna(value) else f"{value:.2%}" if column in _PERCENT_COLUMNS else f"{value:,}"
    return f'<td class="number">{text}</td>'


def _table(frame: pd.DataFrame) -> ui.HTML:
    """Joined as text, which is ten times quicker than a tag for each cell."""
    kinds = ("number" if pd.api.types.is_numeric_dtype(kind) else "" for kind in frame.dtypes)
    header = "".join(f'<th class="{kind}">{escape(name)}</th>' for name, kind in zip(frame.columns, kinds, strict=True))
    rows = "".join(f"<tr>{''.join(map(_cell, frame.columns, row))}</tr>" for row in frame.itertuples(index=False))
    return ui.HTML(f'<table class="numbers"><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>')


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def to_html(figure: Figure) -> str:
    parts = [ui.h2(figure.title), ui.p(figure.note, class_="quiet note")]
    if figure.numbers is not None and figure.png is not None:
        name = "-".join(re.findall(r"\w+", figure.title.lower()))[:60]
        csv = _data_url("text/csv", to_csv(figure.numbers))
        parts += [
            ui.tags.img(src=_data_url("image/png", figure.png), alt=figure.alt),
            ui.div(
                ui.a("Download CSV", href=csv, download=f"{name}.csv", class_="plain"),
                # The page points this at the picture, which is then sent only once.
                ui.a("Download PNG", href="#", download=f"{name}.png", class_="plain png"),
                class_="row-of",
            ),
            ui.div(
                _table(figure.numbers.iloc[: figure.most_rows]),
                class_="scrolls",
                tabindex=0,
                role="region",
                aria_label="The numbers",
            ),
        ]
    return str(ui.div(*parts, class_="view"))
