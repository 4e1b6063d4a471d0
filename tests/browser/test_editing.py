import pytest
from corpora import words
from playwright.sync_api import expect
from serving import PHONE
from writing import LAG, put, shown, slot, slots, write


@pytest.mark.parametrize("text", ["I want to ", "I want to g", "TH", "I liek", "tea " * 12_500 + "to"], ids=len)
def test_the_page_gives_the_same_words_as_python(page, predictor, text):
    put(page, f"{text}▌")
    for word in words(predictor, text):
        expect(slot(page, word)).to_be_visible()
    assert slots(page) == [*words(predictor, text), "", ""][:3]


@pytest.mark.parametrize(
    ("before", "word", "after"),
    [
        ("I don'▌", "don't", "I don't ▌"),
        ("I don’▌", "don't", "I don't ▌"),
        ("I wa▌ to go", "want", "I want ▌to go"),
        ("I re▌want", "really", "I really ▌want"),
        ("😀 I wa▌ to go", "want", "😀 I want ▌to go"),
        ("😀 I re▌want", "really", "😀 I really ▌want"),
        ("I wa▌nt tea", "want", "I want ▌tea"),
        ("see you tom▌.", "tomorrow", "see you tomorrow▌."),
        ("It ended.▌", "The", "It ended. The ▌"),
        ("the cafe\u0301▌", "café", "the café ▌"),
        ("<b>x</b> I liek▌", "like", "<b>x</b> I like ▌"),
    ],
)
def test_a_pick_lands_at_the_caret(page, before, word, after):
    put(page, before)
    slot(page, word).click()
    assert shown(page) == after
    expect(page.locator("#editor")).to_be_focused()


@pytest.mark.parametrize(
    ("keys", "text"), [(".", "thank you."), (" ", "thank you "), (" .", "thank you ."), (", a", "thank you, a")]
)
def test_spacing_after_a_pick(page, keys, text):
    write(page, "thank ", offers="you")
    page.keyboard.press("Tab")
    write(page, keys)
    assert shown(page) == f"{text}▌"


def test_nothing_typed_is_ever_changed(page):
    write(page, "I liek teh fuck room 2 . ")
    assert shown(page) == "I liek teh fuck room 2 . ▌"


def test_a_pasted_phrase_gets_its_next_word(page):
    page.keyboard.insert_text("Thanks for the")
    expect(page.locator("#following .best")).to_have_attribute("data-word", "follow")
    assert slots(page)[0] == "the"
    slot(page, "follow", "following").click()
    assert shown(page) == "Thanks for the follow ▌"


def test_a_word_keeps_its_slot(page):
    put(page, "zz to▌")
    expect(slot(page, "tomorrow")).to_be_visible()
    place = slots(page).index("tomorrow")
    write(page, "m", offers="tomorrow")
    assert slots(page).index("tomorrow") == place > 0


def test_what_was_pressed_is_what_is_inserted(page):
    pressed = slots(page)[0]
    page.locator("#suggestions button").first.hover()
    page.mouse.down()
    page.keyboard.insert_text("thank ")
    expect(slot(page, "you")).to_be_visible()
    page.mouse.up()
    assert shown(page) == f"thank {pressed} ▌"


def test_one_key_picks(page):
    write(page, "see you ", offers="tomorrow")
    second = slots(page)[1]
    expect(page.locator("#suggestions button").nth(1)).to_contain_text("Alt+2")
    page.keyboard.press("Control+Alt+2")  # AltGr
    page.keyboard.press("Alt+2")
    assert shown(page) == f"see you {second} ▌"
    put(page, "thank ▌")
    expect(slot(page, "you")).to_be_visible()
    for _ in range(3):
        page.keyboard.down("Tab")
    page.keyboard.up("Tab")
    assert shown(page) == "thank you ▌"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#suggestions button").first).to_be_focused()


def test_undo_takes_back_one_pick_at_a_time(page):
    write(page, "see you tom", offers="tomorrow")
    page.keyboard.press("Tab")
    expect(page.locator("#saved")).to_have_text("5")
    page.keyboard.press("Control+z")
    assert shown(page) == "see you tom▌"
    expect(page.locator("#saved")).to_have_text("0")
    page.keyboard.press("Control+z")
    assert len(shown(page)) < len("see you tom▌")


def test_a_whole_word_pick_is_its_own_undo_step(page):
    write(page, "thank ", offers="you")
    page.keyboard.press("Tab")
    write(page, "so")
    for expected in ("thank you ▌", "thank ▌"):
        page.keyboard.press("Control+z")
        assert shown(page) == expected


def test_a_pick_replaces_a_selected_word_but_no_longer_selection(page):
    write(page, "thank them")
    page.keyboard.press("Control+Shift+ArrowLeft")
    slot(page, "you").click()
    assert shown(page) == "thank you ▌"
    page.keyboard.press("Control+a")
    page.keyboard.press("Tab")
    assert shown(page).startswith("thank you ")


def test_an_ime_keeps_the_pick_keys_and_a_tap_commits_it(page):
    write(page, "see you ", offers="tomorrow")
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "tom", "selectionStart": 3, "selectionEnd": 3})
    page.keyboard.press("Alt+1")
    assert shown(page) == "see you tom▌"
    slot(page, "tomorrow").click()
    assert shown(page) == "see you tomorrow ▌"


def test_lag_loses_nothing(visit, predictor):
    page = visit(prepare=lambda page: page.add_init_script(LAG))
    write(page, "thank ", offers="you")
    page.evaluate("lag = 800")
    page.keyboard.press("Tab")
    write(page, "abc lond", offers="London")
    assert shown(page) == "thank you abc lond▌"
    assert set(slots(page)) - {""} == set(words(predictor, "thank you abc lond"))


def test_likely_keys_and_picks_need_no_reply(visit, predictor):
    page = visit(prepare=lambda page: page.add_init_script(LAG))
    page.keyboard.insert_text("We will see you to")
    expect(page.locator("#following .best")).to_be_visible()
    page.evaluate("lag = 60000")
    write(page, "d")
    assert set(slots(page)) - {""} == set(words(predictor, "We will see you tod"))
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    assert slots(page) == words(predictor, "We will see you tomorrow ")


def test_examples_copy_download_and_clear(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    write(page, "mine")
    page.get_by_role("button", name="Thanks for the").click()
    expect(slot(page, "follow")).to_be_visible()
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()") == "mine\nThanks for the "
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.path().read_text() == "mine\nThanks for the "
    page.click("#clear")
    assert shown(page) == "▌"
    page.get_by_role("button", name="Undo").click()
    assert shown(page) == "mine\nThanks for the ▌"


def test_the_explanation_is_free_until_opened_and_inserts_its_continuation(page):
    write(page, "We reject ", offers="the")
    expect(page.locator("#explanation tbody tr")).to_have_count(0)
    page.click("#explanation summary")
    expect(page.locator("#explanation tbody tr")).to_have_count(10)
    page.click("#continuation")
    assert shown(page) == "We reject the null hypothesis ▌"


def test_on_a_phone_the_slots_stay_above_the_keyboard_and_do_not_move(visit):
    page = visit(**PHONE)
    page.set_viewport_size({"width": 375, "height": 300})
    bar = page.locator("#suggestions").bounding_box()
    assert bar["y"] + bar["height"] <= 300
    assert bar["height"] >= 44
    write(page, "It is defini", offers="definitely")
    assert page.locator("#suggestions").bounding_box() == bar
    slot(page, "definitely").tap()
    assert shown(page) == "It is definitely ▌"
    expect(page.locator("#announcer")).to_contain_text("my")
