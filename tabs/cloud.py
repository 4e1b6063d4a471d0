"""Word clouds: a frame in, a PNG out."""

import zlib

import pandas as pd
from wordcloud import WordCloud

from .font import FONT, text_width
from .palette import palette
from .png import encode_png
from .studio import Look

# The share of the canvas that the terms' boxes may fill. With more, the last terms find no room.
FILL = 0.5


def font_sizes(frame: pd.DataFrame, width: int, height: int) -> dict[str, int]:
    """Sizes at which all the terms fit. They are whole numbers, or wordcloud's rounding would add up."""
    # A power below 1, so that a few very common terms do not leave the others too small to read.
    weights = dict(zip(frame["Phrase"], (frame["Count"] / frame["Count"].max()) ** 0.6, strict=True))
    widths = {term: weight * text_width(term) for term, weight in weights.items()}
    area = sum((widths[term] + weight) * weight for term, weight in weights.items())
    largest = min((FILL * width * height / area) ** 0.5, height / 4, 0.9 * width / max(widths.values()))
    return {term: max(1, round(largest * weight)) for term, weight in weights.items()}


def lay_out(frame: pd.DataFrame, look: Look) -> WordCloud:
    colours = palette(look.dark)
    # Laying out small and drawing large is quicker.
    width, height, scale = (300, 480, 2.5) if look.narrow else (500, 310, 2)
    sizes = font_sizes(frame, width, height)
    cloud = WordCloud(
        FONT, width, height, margin=4, scale=scale, prefer_horizontal=1, max_words=len(sizes), relative_scaling=1,
        min_font_size=1, max_font_size=max(sizes.values()), background_color=colours.paper, random_state=0,
        color_func=lambda term, **_: colours.series[zlib.crc32(term.encode()) % 4],
    )  # fmt: skip
    return cloud.generate_from_frequencies(sizes)


def cloud_png(frame: pd.DataFrame, look: Look) -> bytes:
    return encode_png(lay_out(frame, look).to_image())
