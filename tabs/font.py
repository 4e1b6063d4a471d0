"""The font of all pictures: matplotlib's own, which covers Latin, Greek and Cyrillic."""

from pathlib import Path

import matplotlib
from PIL import ImageFont

FONT = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
_MEASURE = ImageFont.truetype(FONT, 100, layout_engine=ImageFont.Layout.BASIC)


def text_width(text: str) -> float:
    """In multiples of the font's size."""
    return _MEASURE.getlength(text) / 100
