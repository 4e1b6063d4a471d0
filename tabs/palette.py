"""The colours of the pictures. They match www/page.css."""

from typing import NamedTuple


class Palette(NamedTuple):
    paper: str
    ink: str
    rule: str
    accents: str

    @property
    def series(self) -> list[str]:
        return self.accents.split()


LIGHT = Palette("#ffffff", "#1d2433", "#e3e6ee", "#3b54d6 #c2570c #0b7f70 #b0308b #6b7280 #7a5c00 #0b76a8 #7c3aed")
DARK = Palette("#1b2030", "#e8ebf5", "#323a52", "#93a5ff #ffab66 #4fd1bd #f58fd3 #aab2c5 #e5cb5b #67c7f5 #c4a5ff")


def palette(dark: bool) -> Palette:
    return DARK if dark else LIGHT
