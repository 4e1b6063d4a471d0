"""nextword: `shiny run app.py`."""

from pathlib import Path
from typing import TYPE_CHECKING

from shiny import App

if TYPE_CHECKING or not __package__:
    from model import NextwordError, Predictor
    from model.corpus import Corpus
    from model.visit import Visit
    from tabs.keystrokes import Keystrokes
    from tabs.page import page_server, page_ui
    from tabs.process import tune_for_serving
else:
    from .model import NextwordError, Predictor
    from .model.corpus import Corpus
    from .model.visit import Visit
    from .tabs.keystrokes import Keystrokes
    from .tabs.page import page_server, page_ui
    from .tabs.process import tune_for_serving

tune_for_serving()
try:
    model = Predictor.load().model
except NextwordError as error:
    raise SystemExit(str(error)) from None

corpus = Corpus(model)
app = App(page_ui(corpus), page_server(corpus), static_assets=Path(__file__).resolve().parent / "www")
app.starlette_app.add_middleware(Keystrokes, lambda: Visit(model))
