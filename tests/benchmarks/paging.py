"""The page, in Chromium: from a key to the slots, and from a click to a view."""

import itertools
import threading
import time

import numpy as np
from serving import Server, chromium, open_page, open_tab
from subject import report, spread
from writing import LAG, slots

from prep.evaluate import TARGET

# From each key's own time stamp until the slots hold the answer for the new text.
# The page sets aria-busy at every change of the text, and again at every reply.
STOPWATCH = """() => {
  const row = document.getElementById("suggestions");
  let open = [];
  window.laps = [];
  const check = () => {
    if (row.ariaBusy === "true") return;
    for (const { start, isPick } of open) laps.push([performance.now() - start, isPick]);
    open = [];
  };
  const start = (event) => event.key === "Alt" || open.push({ start: event.timeStamp, isPick: event.altKey });
  addEventListener("keydown", start, true);
  new MutationObserver(check).observe(row, { attributeFilter: ["aria-busy"] });
}"""
UNTIL_NEW_PICTURE = """async (control) => {
  const picture = () => document.querySelector(".tab-pane.active .view-frame img");
  const [old, start] = [picture()?.src, performance.now()];
  eval(control);
  while (!picture() || picture().src === old) await new Promise(requestAnimationFrame);
  await picture().decode();
  return performance.now() - start;
}"""


def _type(page, lines, keys, pause, picks):
    """Type lines key by key, taking a word whenever a slot has it. Returns the laps of keys and of picks."""
    page.fill("#editor", "")
    page.evaluate(STOPWATCH)
    text, caret, due = (
        "\n".join(" ".join(line.encode("ascii", "ignore").decode().split()) for line in lines),
        0,
        time.monotonic(),
    )
    word_at = {place: found for found in TARGET.finditer(text) for place in range(*found.span())}
    for _ in range(keys):
        time.sleep(max(0, (due := due + pause) - time.monotonic()))
        found, offered = word_at.get(caret), slots(page) if picks else []
        if found and found[0] in offered:
            page.keyboard.press(f"Alt+{offered.index(found[0]) + 1}")
            caret = found.end() + text.startswith(" ", found.end())
        else:
            page.keyboard.type(text[caret])
            caret += 1
    laps = page.evaluate("laps")
    return [[lap for lap, is_pick in laps if is_pick == wanted] for wanted in (False, True)]


def keys(subject):
    lines = subject.mixed_lines(30)
    with Server(subject.model) as server, chromium() as browser:
        page = open_page(browser, server.url)
        open_tab(page, "Corpus").locator("img").wait_for()  # The libraries have loaded.
        open_tab(page, "Write")
        report("key to slots, loopback", spread(_type(page, lines, 400, 0.06, picks=False)[0]))

        page = open_page(browser, server.url, lambda page: page.add_init_script(LAG))
        page.evaluate("lag = 100")
        for name, laps in zip(("keys", "picks"), _type(page, lines[3:], 700, 0.2, picks=True), strict=True):
            report(f"{name} within 16 ms, with 100 ms added", f"{np.mean(np.array(laps) <= 16):.1%} of {len(laps)}")


def _pill(value):
    return f"document.querySelector('.tab-pane.active input[value=\"{value}\"]').click()"


def _choose(name, value):
    return f"$('#{name}').val('{value}').trigger('change')"


VIEWS = {
    "Corpus": [_pill(name) for name in ("Line lengths", "Zipf", "Coverage", "Pruning", "Sources")],
    "N-grams": [
        _choose("ngrams-order", 4),
        _choose("ngrams-size", 50),
        _choose("ngrams-size", 20),
        _pill("distinctive"),
    ],
    "Clouds": [_choose("clouds-order", 2), _choose("clouds-size", 200), _choose("clouds-size", 100)],
    "Look-up": [_choose("lookup-phrase", "the"), _choose("lookup-phrase", "i want"), _choose("lookup-other", "we")],
}


def views(subject):
    with Server(subject.model) as server, chromium() as browser:
        for visitor in ("first time", "seen before"):
            page = open_page(browser, server.url)
            for tab, controls in VIEWS.items():
                open_tab(page, tab).locator("h2").wait_for()
                times = [page.evaluate(UNTIL_NEW_PICTURE, control) for control in controls]
                report(f"{tab}, {visitor}", ", ".join(f"{each:.0f}" for each in times) + " ms")
        done = threading.Event()
        (drawing := threading.Thread(target=_draw_without_pause, args=[server.url, done])).start()
        time.sleep(4)
        open_tab(page, "Write")
        laps = _type(page, subject.mixed_lines(30), 400, 0.1, picks=False)[0]
        done.set()
        drawing.join()
        report("key to slots while another visitor draws", spread(laps))


def _draw_without_pause(url, done):
    with chromium() as browser:
        page = open_page(browser, url)
        open_tab(page, "N-grams").locator("img").wait_for()
        for _, source, order, size in itertools.product(range(9), ("0", "all"), "1234", range(5, 51, 5)):
            if not done.is_set():
                choices = zip(("source", "order", "size"), (source, order, size), strict=True)
                page.evaluate(UNTIL_NEW_PICTURE, ";".join(_choose(f"ngrams-{name}", value) for name, value in choices))
