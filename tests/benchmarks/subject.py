"""A corpus under test, and how results are taken and printed."""

import os
import re
import subprocess
import sys
import tempfile
import time
from functools import cached_property
from pathlib import Path

import numpy as np
from serving import ROOT

from prep.options import Reading
from prep.read import read_lines
from prep.sources import find_sources


def report(name, result):
    print(f"{name:<58}{result}", flush=True)


def spread(milliseconds):
    median, p99 = np.quantile(milliseconds, [0.5, 0.99])
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, of {len(milliseconds):,}"


def timed(*command, **streams):
    """Seconds, peak GB and standard error of a command."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            list(map(str, command)), cwd=ROOT, stderr=log, **{"stdout": subprocess.DEVNULL, **streams}
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        log.seek(0)
        assert status == 0, log.read()
        return seconds, usage.ru_maxrss * 1024 / 1e9, log.read()


def prep(*arguments):
    return timed(sys.executable, "-m", "prep", *arguments)


class Subject:
    def __init__(self, corpus, text, cache, with_presage):
        path, _, self.locale = corpus.partition("@")
        self.path, self.with_presage = Path(path).resolve(), with_presage
        self.arguments = [self.path, *(["--locale", self.locale] if self.locale else [])]
        self.text = [file.resolve() for file in text]
        self.lines = [file.read_text("utf-8").splitlines() for file in self.text]
        self.folder = cache.resolve() / re.sub(r"\W", "-", self.path.name + self.locale)
        self.folder.mkdir(parents=True, exist_ok=True)

    @cached_property
    def model(self):
        if not (self.folder / "model").exists():
            prep("build", *self.arguments, "--out", self.folder / "model")
        return self.folder / "model"

    def cached(self, name, make):
        """A file of the cache, made by `make(path)` the first time."""
        path, partial = self.folder / name, self.folder / f"{name}.part"
        if not path.exists():
            partial.unlink(missing_ok=True)
            make(partial)
            partial.rename(path)
        return path

    def corpus_lines(self):
        for source in find_sources([self.path], self.locale or None):
            for batch in read_lines(source, Reading()):
                yield from batch.to_pylist()

    def mixed_lines(self, each):
        """The first lines of each file, in turns."""
        return [line for turn in zip(*(lines[:each] for lines in self.lines), strict=False) for line in turn]
