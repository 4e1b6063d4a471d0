"""Ordered work on threads, which NumPy and Arrow keep busy because they release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 8)


def in_parallel(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    cost: Callable[[Item], float] = lambda _: 1,
    budget: float = 2 * THREADS,
) -> Iterator[Result]:
    """Results in the order of the items. The costs of the items under way stay within the budget."""
    under_way: deque[tuple[Future[Result], float]] = deque()
    pool = ThreadPoolExecutor(THREADS)
    try:
        for item in items:
            while under_way and sum(each for _, each in under_way) + cost(item) > budget:
                yield under_way.popleft()[0].result()
            under_way.append((pool.submit(work, item), cost(item)))
        while under_way:
            yield under_way.popleft()[0].result()
    finally:
        pool.shutdown(cancel_futures=True)


def read_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """The same items, each made on another thread while the one before is in use."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item
