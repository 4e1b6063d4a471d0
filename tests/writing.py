"""Acting on the Write tab as a writer does."""

from playwright.sync_api import expect

# Holds back everything that the page sends by `window.lag` milliseconds.
LAG = """
window.lag = 0;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  if (window.lag) setTimeout(() => send.call(this, data), window.lag);
  else send.call(this, data);
};
"""


def slot(page, word, row="suggestions"):
    return page.locator(f'#{row} button[data-word="{word}"]')


def slots(page):
    return page.eval_on_selector_all("#suggestions button", "buttons => buttons.map(each => each.dataset.word)")


def write(page, text, offers=None):
    """Type, and wait until a word is the best on offer."""
    page.keyboard.type(text)
    if offers:
        expect(page.locator("#suggestions .best")).to_have_attribute("data-word", offers)


def put(page, text):
    """Set the text, with the caret at ▌."""
    before, after = text.split("▌")
    page.fill("#editor", before + after)
    page.eval_on_selector("#editor", "(box, text) => box.setSelectionRange(text.length, text.length)", before)


def shown(page):
    """The text, with ▌ for the caret or in place of the selection."""
    script = "box => box.value.slice(0, box.selectionStart) + '▌' + box.value.slice(box.selectionEnd)"
    return page.eval_on_selector("#editor", script)
