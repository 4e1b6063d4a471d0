"""Progress by stage, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def stage(name: str, total: int | None = None, unit: str = "") -> Iterator[Callable[[int], object]]:
    """Show a bar on a terminal while the stage runs, and its time once it is done. Yields the bar's update."""
    start = time.perf_counter()
    shape = None if unit else "{desc}…"
    with tqdm(desc=name, total=total, unit=unit, unit_scale=True, bar_format=shape, leave=False, disable=None) as bar:
        yield bar.update
    print(f"{name:<44}{time.perf_counter() - start:7.1f} s", file=sys.stderr, flush=True)
