import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from serving import PHONE, open_tab

SLOW = 30_000


def test_a_phrase_opens_in_look_up_and_downloads(visit, starter_server):
    page = visit(starter_server.url)
    view = open_tab(page, "N-grams")
    page.select_option("#ngrams-order", "2")
    page.select_option("#ngrams-size", "5")
    expect(view.locator(".term")).to_have_count(5, timeout=SLOW)
    view.get_by_role("button", name="of the").click()
    view = page.locator(".tab-pane.active .view-frame")
    expect(view.locator("h2")).to_have_text("What follows “of the”", timeout=SLOW)
    for kind, start in (("CSV", "\ufeffAfter,Next word,Count".encode()), ("PNG", b"\x89PNG")):
        with page.expect_download() as download:
            view.get_by_text(f"Download {kind}").click()
        assert download.value.path().read_bytes().startswith(start)


def test_the_filter_reaches_the_charts(page):
    page.click("#words summary")
    page.uncheck("#filter")
    expect(open_tab(page, "Clouds").get_by_role("button", name="fuck", exact=True)).to_be_visible(timeout=SLOW)


@pytest.mark.parametrize("context", [{}, {**PHONE, "color_scheme": "dark"}], ids=["wide", "dark phone"])
def test_every_tab_fits_and_is_accessible(visit, starter_server, context):
    page = visit(starter_server.url, **context)

    def check():
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        violations = Axe().run(page).response["violations"]
        assert not [
            (each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")
        ]

    page.keyboard.type("Siobhan Siobhan thanks for the")
    page.click("#explanation summary")
    page.click("#words summary")
    expect(page.locator("#word-list li")).to_have_count(1)
    expect(page.locator("#following .best")).to_have_css("opacity", "1")
    check()
    for name in ("Corpus", "N-grams", "Clouds", "Look-up", "Model"):
        view = open_tab(page, name)
        if name == "Look-up":
            page.fill("#lookup-phrase", "i want")
        expect(view.locator("img")).to_be_visible(timeout=SLOW)
        expect(view).to_have_css("opacity", "1")
        check()
