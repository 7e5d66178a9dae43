"""Reading in the web app: the place, highlights, and a phone's screen."""
import json

import pytest
from harness.browser import Keys
from library import emit

LINES = [f"Paragraph {n} says 🌱 that moss number {n} keeps a wall damp long after the rain has stopped, "
         f"and that the mortar of course {n} suffers for it in a frost." for n in range(120)]
TOP_LINE = """const edge = document.querySelector('.reader-bar').getBoundingClientRect().bottom + 8;
    return [...document.querySelectorAll('.copy p')]
        .find((p) => p.getBoundingClientRect().bottom > edge)?.textContent"""
SMALL_TARGETS = """return [...document
    .querySelectorAll('.reader :is(a[href], button, summary), dialog :is(button, label)')]
    .filter((target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML)"""
FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack()


@pytest.fixture
def article(keep):
    return lambda lines=LINES, **fields: keep(text="\n".join(lines), **fields)


def read(page, link):
    page.go(f"/read/{link}")
    page.find(".copy p")


def sign_in_anew(page, token):
    page.forget_cookies()
    page.sign_in(token)


def leave(page):
    page.go("/settings")
    page.wait_gone(".reader")


def refetch(stack, page, link, lines):
    emit(stack, "content.fetched", link, outcome="ok", text_content="\n".join(lines))
    page.wait_texts(".copy p", lines)


def scroll_to(page, line):
    page.run("""scrollBy(0, arguments[0].getBoundingClientRect().top -
                            document.querySelector('.reader-bar').offsetHeight)""", page.find(".copy p", line))
    page.driver.execute_async_script(FRAMES)


def wait_at(page, line):
    page.driver.execute_async_script(FRAMES)
    page.wait(lambda: page.run(TOP_LINE) == line, f"the top to be {line}")


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def places(stack, link):
    return stack.api.get("/v1/events", params={"subject_id": link, "event_type": "link.progressed"}).json["items"]


def select(page, line, words):
    page.run("""const [{firstChild: node}, words] = arguments, at = node.data.indexOf(words);
                getSelection().setBaseAndExtent(node, at, node, at + words.length);""",
             page.find(".copy p", line), words)


def test_the_place_survives_any_layout_and_reaches_another_device(stack, page, article):
    link = article()
    read(page, link)
    for n in 20, 40, 60:
        scroll_to(page, LINES[n])
    for size in (390, 800), (800, 390), (1280, 800):
        page.resize(*size)
        wait_at(page, LINES[60])
    page.click("[title=Appearance]")
    for size in "huge", "medium":
        page.click("dialog label", size)
        wait_at(page, LINES[60])
    page.press(Keys.ESCAPE)
    refetch(stack, page, link, ["A new opening."] * 30 + LINES)
    wait_at(page, LINES[60])
    assert places(stack, link) == []

    leave(page)
    assert page.wait(lambda: entry(stack, link)["place"]).startswith("Paragraph 60 says 🌱")
    page.run("localStorage.removeItem('places')")
    page.resize(390, 800)
    read(page, link)
    wait_at(page, LINES[60])
    page.resize(1280, 800)
    wait_at(page, LINES[60])
    leave(page)
    read(page, link)
    assert len(places(stack, link)) == 1

    emit(stack, "link.progressed", link, progress=0.1, text=LINES[90])
    wait_at(page, LINES[90])


def test_hiding_the_tab_keeps_the_place_and_the_end_is_all_of_it(stack, page, article):
    link = article()
    read(page, link)
    scroll_to(page, LINES[30])
    with page.hidden():
        assert page.wait(lambda: entry(stack, link)["place"]).startswith("Paragraph 30 ")
    with page.holding("/place"):  # so that the closing page cannot send it
        scroll_to(page, LINES[-1])
        page.visit("/settings")
    page.wait(lambda: entry(stack, link)["progress"] == 1)
    assert len(places(stack, link)) == 2


def test_a_place_from_the_last_release_is_taken_over(stack, page, article):
    link = article()
    page.run("localStorage.setItem('places', arguments[0])", json.dumps([[link, 0.5]]))
    read(page, link)
    line = page.run(TOP_LINE)
    assert line in LINES[50:70]
    leave(page)
    assert 0.4 < page.wait(lambda: entry(stack, link)["progress"]) < 0.6


def test_a_highlight_stays_with_its_passage_or_says_why_not(stack, page, article):
    lines = ["Wet stone shines after rain.", "🌱" * 20 + "a dry stone wall needs no mortar at all."]
    link = article(lines)
    read(page, link)
    select(page, "dry", "stone")
    page.press("h")
    page.wait_texts(".copy p:last-child mark", ["stone"])
    refetch(stack, page, link, ["One stone, and another stone.", *lines])
    assert page.texts(".copy mark") == page.texts(".copy p:last-child mark") == ["stone"]
    refetch(stack, page, link, lines[:1])
    page.find(".highlights li", "the passage with these words is no longer in it")
    assert page.all(".copy mark") == []
    refetch(stack, page, link, ["All new."])
    page.find(".highlights li", "these words are no longer in it")


def test_a_highlight_with_only_an_occurrence_shows(stack, page, article):
    link = article(["Wet stone.", "Dry stone."])
    stack.api.post("/v1/annotations", {"link_subject_id": link, "quote": "stone", "occurrence": 1})
    read(page, link)
    page.wait_texts(".copy p:last-child mark", ["stone"])


def test_each_change_to_a_highlight_happens_once_and_can_be_undone(stack, page, article):
    link = article(LINES[:2])
    read(page, link)
    select(page, "Paragraph 1", "mortar")
    page.run("arguments[0].click(); arguments[0].click()", page.find(".selection-tools button", "Highlight"))
    page.wait_texts(".copy mark", ["mortar"])
    page.click(".toast button", "Undo")
    page.wait_gone(".copy mark")
    assert entry(stack, link)["annotations"] == []

    select(page, "Paragraph 1", "mortar")
    page.press("n")
    page.fill("dialog [data-ref=noteArea]", "Lime", Keys.ESCAPE)
    leave(page)
    read(page, link)
    page.click("button", "Add a note")
    page.click("dialog button", "Save")
    page.wait_texts(".highlights .written", ["Lime"])
    assert page.texts(".copy p:last-child mark") == ["mortar"]

    page.click(".highlights button", "Edit")
    page.fill("dialog [data-ref=noteArea]", "Cement")
    page.click("dialog button", "Save")
    page.wait_texts(".highlights .written", ["Cement"])
    page.click(".toast button", "Undo")
    page.wait_texts(".highlights .written", ["Lime"])
    page.click(".highlights button", "Remove")
    page.wait_gone(".copy mark")
    page.click(".toast button", "Undo")
    page.wait_texts(".copy p:last-child mark", ["mortar"])


def test_a_held_key_or_a_double_click_acts_once(stack, page, article):
    link = article(LINES[:2])
    read(page, link)
    for line in LINES[:2]:
        select(page, line, "mortar")
        page.hold_key("h")
        page.find(".copy p:has(mark)", line)
    page.double_click(".highlights button", "Remove", between=lambda: page.wait_texts(".copy mark", ["mortar"]))
    page.driver.refresh()
    page.wait_texts(".copy p:last-child mark", ["mortar"])
    assert len(entry(stack, link)["annotations"]) == 1


def test_highlights_and_the_place_wait_for_the_server(stack, page, article):
    link = article()
    read(page, link)
    with page.offline():
        scroll_to(page, LINES[70])
        select(page, LINES[71], "mortar")
        page.press("h")
        page.find(".highlights li", "Waiting for the server")
        page.click(".copy mark")
        page.fill("dialog [data-ref=noteArea]", "Lime")
        page.click("dialog button", "Save")
        page.wait_texts(".highlights .written", ["Lime"])
        select(page, LINES[72], "frost")
        page.press("h")
        page.wait_texts(".copy mark", ["mortar", "frost"])
        page.click(".toast button", "Undo")
        page.wait_texts(".copy mark", ["mortar"])
        assert page.texts(".copy p:has(mark)") == [LINES[71]]
        page.go("/")
        page.wait_gone(".reader")
    assert page.wait(lambda: entry(stack, link)["place"]).startswith("Paragraph 70 ")
    assert [(note["quote"], note["note"]) for note in entry(stack, link)["annotations"]] == [("mortar", "Lime")]
    # The undone highlight might have arrived, so the app asks to undo it there too.
    assert all("/undo?by=key" in error for error in page.errors())


def test_next_unread_goes_down_the_list(page, article):
    for title, done in ("Third", False), ("Done", True), ("Second", False), ("First", False):
        link = article(LINES[:1], title=title, read=done)
    read(page, link)
    page.press("j")
    page.wait_texts("h1", ["Second"])
    page.click(".finish button", "Next unread")
    page.wait_texts("h1", ["Third"])


def test_on_a_phone_the_text_comes_early_and_fingers_fit(stack, page, article):
    link = article(title="Moss", tags=["c"], description=" ".join(LINES[:6]))
    with page.phone():
        read(page, link)
        assert page.run("return document.querySelector('.copy').getBoundingClientRect().top / innerHeight") < 0.4
        select(page, "Paragraph 0", "mortar")
        page.tap(".selection-tools button", "Highlight", times=2)
        page.find(".highlights li")
        page.tap(".abstract summary")
        page.find(".abstract p", "Paragraph 5")
        page.tap("[title=Appearance]")
        page.find("dialog")
        assert (page.run(SMALL_TARGETS), page.overflows()) == ([], False)
        leave(page)
    assert len(entry(stack, link)["annotations"]) == 1


def test_a_browser_that_only_reads_keeps_its_place_to_itself(stack, page, article):
    link = article()
    sign_in_anew(page, stack.api.post("/v1/tokens", {"name": "guest", "scope": "read"}).json["token"])
    read(page, link)
    scroll_to(page, LINES[45])
    page.driver.refresh()
    page.find(".copy p")
    wait_at(page, LINES[45])
    assert places(stack, link) == []
    sign_in_anew(page, stack.token)
