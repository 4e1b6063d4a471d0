import json

import pytest
from playwright.sync_api import expect
from serving import Server
from writing import put, shown, slot, slots, write


def open_words(page):
    page.click("#words summary")
    return page.locator("#word-list")


def give_file(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})
    return page.locator("#words-status")


def assert_not_offered(page, word):
    put(page, "thank ▌")
    expect(slot(page, "you")).to_be_visible()
    put(page, f"zz {word[:2]}▌")
    expect(slot(page, "you")).to_have_count(0)
    expect(page.locator("#suggestions")).to_have_attribute("aria-busy", "false")
    assert word not in slots(page)


def test_her_words_outlast_a_reload_and_reach_nobody_else(visit, server):
    page = visit()
    write(page, "teh Siobhan and Siobhan and Siobhan ")
    page.click("#clear")
    page.reload()
    write(page, "Sio", offers="Siobhan")
    assert_not_offered(page, "teh")
    assert_not_offered(visit(), "Siobhan")
    assert "Siobhan" not in server.log


def test_add_forget_and_hide(page):
    listed = open_words(page)
    page.fill("#word", "Siobhan")
    page.click("#add-word")
    put(page, "Siobhan and sio▌")
    expect(slot(page, "Siobhan")).to_be_visible()
    listed.get_by_label("Forget Siobhan").click()
    expect(slot(page, "Siobhan")).to_have_count(0)
    put(page, "in lond▌")
    expect(slot(page, "London")).to_be_visible()
    page.fill("#word", "LONDON")
    page.click("#hide-word")
    expect(slot(page, "London")).to_have_count(0)
    listed.get_by_label("Show again london").click()
    expect(slot(page, "London")).to_be_visible()


def test_feed_export_import_and_erase(visit):
    page, other = visit(), visit()
    open_words(page)
    text = "Kind regards, Siobhan\r\n".encode("utf-8-sig") * 600
    expect(give_file(page, "#feed", "letters.txt", text)).to_have_text("Learned from the file.")
    with page.expect_download() as download:
        page.click("#export-words")
    exported = download.value.path().read_bytes()
    assert json.loads(exported)["words"]["Siobhan"] == 600

    open_words(other)
    expect(give_file(other, "#import-words", "words.json", exported)).to_have_text("Imported.")
    put(other, "Kind regards, ▌")
    expect(slot(other, "Siobhan")).to_be_visible()
    other.on("dialog", lambda dialog: dialog.accept())
    other.click("#erase")
    expect(other.locator("#editor")).to_have_value("")
    assert "Siobhan" not in other.evaluate("JSON.stringify(localStorage)")
    assert_not_offered(other, "Siobhan")


@pytest.mark.parametrize(
    ("button", "data", "cause"),
    [
        ("#feed", b"%PDF-1.7", "not plain text"),
        ("#feed", "café".encode("cp1252"), "not UTF-8"),
        ("#feed", b"a" * 2_000_001, "larger than 2 MB"),
        ("#import-words", b"{broken", "not a list of words"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_gets_its_cause(page, button, data, cause):
    open_words(page)
    expect(give_file(page, button, "file", data)).to_contain_text(cause)


def test_learning_can_be_paused(page):
    open_words(page)
    page.uncheck("#learning")
    page.focus("#editor")
    write(page, "Siobhan Siobhan Siobhan ")
    page.click("#clear")
    page.reload()
    assert_not_offered(page, "Siobhan")
    assert "Siobhan" not in page.evaluate("JSON.stringify(localStorage)")


def test_the_filter_can_be_switched_off(page):
    write(page, "what the ")
    open_words(page)
    expect(slot(page, "fuck")).to_have_count(0)
    page.uncheck("#filter")
    expect(slot(page, "fuck")).to_be_visible()


def test_words_from_a_newer_release_are_left_untouched(page):
    newer = '{"version":2,"words":{"Siobhan":3},"phrases":{},"hidden":[]}'
    page.evaluate("text => localStorage.setItem('nextword:words', text)", newer)
    page.reload()
    expect(page.locator("#notice")).to_contain_text("newer")
    write(page, "thank thank ", offers="you")
    open_words(page)
    assert page.evaluate("localStorage.getItem('nextword:words')") == newer


def test_two_tabs_share_one_draft(page, server):
    other = page.context.new_page()
    other.goto(server.url)
    page.fill("#editor", "from the first")
    expect(other.locator("#editor")).to_have_value("from the first")


def test_a_restart_of_the_server_loses_nothing(visit, typing_model):
    text = "one more word here " * 50
    with Server(typing_model) as server:
        page = visit(server.url)
        page.keyboard.insert_text(text)
        server.stop()
        expect(page.locator("#notice")).to_contain_text("connection")
        write(page, "thank ")
        server.start()
        expect(slot(page, "you")).to_be_visible(timeout=15_000)
        expect(page.locator("#notice")).to_be_empty()
        page.reload()
        expect(slot(page, "you")).to_be_visible()
        assert shown(page) == f"{text}thank ▌"


@pytest.mark.parametrize(
    "message",
    [
        "JSON.stringify({method: 'nextword', tag: 1e6, args: ['suggest', {text: ['secret']}]})",
        "JSON.stringify({method: 'nextword', args: 'secret'})",
        "'{secret'",
        "'secret'.repeat(3e6)",
    ],
)
def test_a_bad_message_harms_nobody(visit, server, message):
    page, other = visit(), visit()
    write(page, "my draft ")
    page.evaluate(f"Shiny.shinyapp.$socket.send({message})")
    write(other, "thank ", offers="you")
    write(page, "thank ", offers="you")
    assert shown(page) == "my draft thank ▌"
    assert "secret" not in server.log
