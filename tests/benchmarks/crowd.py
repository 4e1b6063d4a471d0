"""Many visitors at once, speaking Shiny's protocol to a server on loopback."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

import psutil
from serving import Server, chromium, open_page, open_tab
from subject import report, spread
from websockets.asyncio.client import connect

from model.tables import STARTER

KEYS_A_SECOND = 5


@asynccontextmanager
async def _visitor(server):
    async with connect(
        f"ws://127.0.0.1:{server.port}/websocket/", proxy=None, max_queue=None, open_timeout=60
    ) as socket:
        await socket.send(json.dumps({"method": "init", "data": {}}))

        async def ask(text):
            request = {"text": text, "clean": True, "afterPick": False, "explain": False}
            await socket.send(
                json.dumps({"method": "nextword", "tag": 1, "args": ["suggest", request]}, separators=",:")
            )
            while not (message := await socket.recv()).startswith('{"response"'):
                pass
            assert '"now"' in message, message

        yield ask


async def _typists(server, lines, count, seconds):
    """Each asks as the page does: one request at a time, for the newest text. Returns milliseconds, and peak MB."""
    waits, everyone, memory = [], asyncio.Barrier(count), []

    async def typist(number):
        text = " ".join(lines[number : number + 20])
        async with _visitor(server) as ask:
            await ask("")
            await everyone.wait()
            start, caret = time.perf_counter() + number / count / KEYS_A_SECOND, 0
            while caret < seconds * KEYS_A_SECOND:
                caret = max(caret + 1, int((time.perf_counter() - start) * KEYS_A_SECOND))
                await asyncio.sleep(start + caret / KEYS_A_SECOND - time.perf_counter())
                sent = time.perf_counter()
                await ask(text[:caret])
                waits.append(1000 * (time.perf_counter() - sent))
            memory.append(resident(server))

    await asyncio.gather(*map(typist, range(count)))
    return waits, max(memory)


async def _visits(server, lines, count):
    for number in range(count):
        async with _visitor(server) as ask:
            await ask(lines[number % len(lines)])


def resident(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def open_every_tab(page):
    for tab in ("Corpus", "N-grams", "Clouds", "Look-up", "Model"):
        view = open_tab(page, tab)
        if tab == "Look-up":
            page.fill("#lookup-phrase", "the")
        view.locator("h2" if tab == "Model" else "img").wait_for()


def crowd(subject):
    lines = subject.mixed_lines(200)
    for name, model in (("starter", STARTER), ("model", subject.model)):
        start = time.perf_counter()
        with Server(model) as server:
            asyncio.run(_visits(server, lines, 1))
            report(f"{name}: process start to first suggestion", f"{time.perf_counter() - start:.2f} s")
            with chromium() as browser:
                open_every_tab(open_page(browser, server.url))
            waits, memory = asyncio.run(_typists(server, lines, 50, 20))
            report(f"{name}: 50 typists", f"{spread(waits)}; {memory:.0f} MB with every tab opened")
            if model != STARTER:
                sizes = [asyncio.run(_visits(server, lines, 250)) or resident(server) for _ in range(4)]
                report("MB after each 250 visits", ", ".join(f"{size:.0f}" for size in sizes))
                waits, _ = asyncio.run(_typists(server, lines, 250, 15))
                for half, part in (("first", waits[: len(waits) // 2]), ("second", waits[len(waits) // 2 :])):
                    report(f"250 typists (overload), {half} half", spread(part))
            report(f"{name}: tracebacks in the log", server.log.count("Traceback"))
