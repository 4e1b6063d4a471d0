"""A script that bundle.py runs in a staged folder: start the app, draw every view, and print its memory in MB."""

import os
from importlib import import_module

import psutil

if __name__ == "__main__":
    os.environ.pop("NEXTWORD_MODEL", None)  # It does not reach a host either.
    corpus, tour = import_module("app").corpus, import_module("tabs.tour")
    process = psutil.Process()
    print(max(process.memory_info().rss for _ in tour.every_view(corpus)) / 1e6)
