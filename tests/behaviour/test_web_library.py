"""The library's list in Chromium: selecting, undoing, editing, filtering and coming back."""
import pytest
from harness.browser import Keys
from library import count, emit, entries
from selenium.webdriver import ActionChains

TITLES = ".entry .lead"
NOTE = "[data-ref=noteArea]"
SEARCH = "[data-ref=searchInput]"
SELECTED = ".bulk strong"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack()


@pytest.fixture
def four(page, keep, word):
    """Links A to D by title, with the unread ones on show in that order."""
    links = {title: keep(title=title, tags=[word]) for title in "DCBA"}
    page.go(f"/?view=unread&tag={word}")
    page.wait_texts(TITLES, list("ABCD"))
    return links


@pytest.fixture(scope="module")
def long_list(stack, nowhere):
    """The address of a list of 400."""
    rows = "".join(f"{nowhere}long/{n},Row {n:03},\"long,{('even', 'odd')[n % 2]}\"\n" for n in range(400))
    assert stack.api.post("/v1/imports?fetch=false", body="url,title,tags\n" + rows).status in (201, 202)
    return "/?tag=long&sort=title"


def row(title):
    return f".entry:has([aria-label='Select {title}'])"


def scroll_to_end(page):
    page.find(TITLES, "Row 000")
    page.wait(lambda: page.run("scrollTo(0, 1e6)") or page.all(TITLES, "Row 399"))


def top_of(page, title):
    return page.run("return Math.round(arguments[0].getBoundingClientRect().top)", page.find(row(title)))


def undo(page):
    page.click(".toast button", "Undo")
    page.find(".toast", "Undone")


def test_all_less_some_reaches_what_is_not_loaded(stack, page, long_list):
    page.go("/?tag=even&sort=title")
    page.click(row("Row 000") + " .tile")
    page.click(".bulk button", "Select all 200")
    page.click(row("Row 002") + " .tile")
    page.wait_texts(SELECTED, ["199 selected"])
    page.click(".bulk button", "Trash")
    page.find(".toast", "Moved 199 links")
    page.wait_texts(TITLES, ["Row 002"])
    undo(page)
    page.find(".library > header", "200 links")


def test_a_range_is_ticked_and_links_that_leave_are_dropped(stack, page, four):
    page.click(row("A") + " .tile")
    ActionChains(page.driver).key_down(Keys.SHIFT).click(page.find(row("C") + " .tile")).key_up(Keys.SHIFT).perform()
    page.wait_texts(SELECTED, ["3 selected"])
    stack.api.patch(f"/v1/links/{four['B']}", {"read": True})
    page.wait_texts(SELECTED, ["2 selected"])
    page.click(".bulk button", "Trash")
    page.wait_texts(TITLES, ["D"])
    assert not stack.api.get(f"/v1/links/{four['B']}").json["trashed"]


def test_marking_waits_for_a_choice_and_its_undo_spares_what_was_so(stack, page, four, word):
    stack.api.patch(f"/v1/links/{four['C']}", {"pinned": True})
    page.find(".library > header", "4 links")
    page.press("*")
    page.find(".bulk button", "Mark as").send_keys(Keys.ARROW_DOWN, Keys.ENTER, Keys.ARROW_DOWN)
    page.click("dialog button", "Pinned")
    page.find(".toast", "Changed 4 links")
    undo(page)
    page.wait(lambda: len(page.all(".badge", "Pinned")) == 1)
    assert [entry["title"] for entry in entries(stack, f"#{word} (is:pinned or is:read)")] == ["C"]


def test_an_undo_can_be_tried_again_and_brings_a_deep_row_back(page, long_list):
    page.go(long_list)
    scroll_to_end(page)
    page.click(row("Row 397") + " [data-ref=trashButton]")
    page.wait_gone(TITLES, "Row 397")
    with page.failing("/undo"):
        page.click(".toast button", "Undo")
        page.find(".toast", "Not undone")
    undo(page)
    page.wait(lambda: page.texts(TITLES)[-4:] == [f"Row {n}" for n in range(396, 400)])


def test_a_selection_far_from_the_view_outlasts_a_refresh(stack, page, long_list):
    page.go(long_list)
    scroll_to_end(page)
    page.click(row("Row 399") + " .tile")
    page.run("scrollTo(0, 0)")
    page.click(row("Row 000") + " .tile")
    stack.api.patch(f"/v1/links/{entries(stack, '#long 001')[0]['subject_id']}", {"note": "Seen"})
    page.find(".entry .note", "Seen")
    assert page.texts(SELECTED) == ["2 selected"]


def test_a_double_click_or_a_held_key_acts_once(stack, page, four, word):
    page.double_click(row("A") + " [data-ref=trashButton]", between=lambda: page.wait_texts(TITLES, list("BCD")))
    page.run("arguments[0].focus()", page.find(TITLES, "B"))
    page.hold_key("a", between=lambda: page.wait_texts(TITLES, list("CD")))
    with page.holding("PATCH"):
        page.press("p", "p")
    page.find(".toast", "Pinned")
    undo(page)
    assert [count(stack, f"#{word} is:{state}") for state in ("trashed", "archived", "pinned")] == [1, 1, 0]
    page.hold_key("j")
    page.find(f"{TITLES}:focus", "D")


def test_a_double_click_or_a_held_key_goes_one_screen_back(page, four):
    address = page.address
    page.click(TITLES, "A")
    page.find(".reader")
    page.run("window.backs = 0; history.back = () => backs++")
    page.double_click("[data-ref=backButton]")
    page.hold_key("u")
    assert page.run("delete history.back; return backs") == 2
    page.click("[data-ref=backButton]")
    page.find(TITLES, "D")
    assert page.address == address


def test_a_double_tap_acts_once(page, four):
    with page.phone():
        page.tap(row("A") + " .tile", times=2)
        page.wait_texts(SELECTED, ["1 selected"])
        page.tap(".bulk button", "Mark as")
        page.find("dialog")
        assert not page.overflows()


def test_the_list_lives_on_around_an_editor(stack, page, keep, four, word):
    page.press("j", "e")
    page.fill(NOTE, "half a")
    stack.api.patch(f"/v1/links/{four['A']}", {"read": True})
    keep(title="New", tags=[word])
    page.find(TITLES, "New")
    page.press(" dead thought")
    page.click(".editor button", "Save")
    page.wait_texts(TITLES, ["New", *"BCD"])
    assert stack.api.get(f"/v1/links/{four['A']}").json["note"] == "half a dead thought"
    undo(page)
    assert stack.api.get(f"/v1/links/{four['A']}").json["note"] == ""


def test_unsaved_text_outlasts_escape_a_search_and_a_reload(stack, page, four, word):
    page.press("j", "e")
    page.fill(NOTE, "one", Keys.ESCAPE)
    page.find(".draft", "“A”")
    page.press("e")
    page.find(NOTE).send_keys(" two")
    page.fill("[data-ref=tagInput]", "unfinished")
    page.fill(SEARCH, "nothing")
    page.find(".empty", "Nothing found")
    page.driver.refresh()
    page.click(".draft button", "Continue")
    page.click("dialog button", "Save")
    page.wait_gone(".draft")
    saved = stack.api.get(f"/v1/links/{four['A']}").json
    assert (saved["note"], sorted(saved["tags"])) == ("one two", ["unfinished", word])


def test_cancel_discards(page, four):
    page.press("j", "e", "typo")
    page.click(".editor button", "Cancel")
    page.press("e")
    assert page.find("[data-ref=titleInput]").get_attribute("value") == "A"


def test_a_row_tells_of_a_retry_and_of_reading(stack, page, keep, site, word):
    down = stack.api.post("/v1/links", {"url": site.add("/down", "Down", 503), "tags": [word]}).json["subject_id"]
    page.go(f"/?view=failed&tag={word}")
    page.find(".entry .problem", "will be tried again")
    site.add("/down", "<title>Up</title><p>The site is back, and has a page for anyone who asks.</p>")
    page.click(".entry button", "Retry")
    page.find(".empty")
    stack.api.request("PUT", f"/v1/links/{down}/place", {"progress": 0.4, "text": "back"})
    page.go(f"/?tag={word}")
    page.find(".entry", "40% read")


def test_what_is_typed_cannot_change_the_view(page, keep, word):
    keep(title=f"Pinned {word}", pinned=True, tags=['5" disk'])
    keep(title=f"Loose {word}")
    page.go(f"/?view=pinned&q=foo)+or+{word}")
    page.wait_texts(TITLES, [f"Pinned {word}"])
    page.go("/?tag=5%22+disk")
    page.find(".library > header", "1 link")
    page.fill(SEARCH, "is:nonsense", Keys.ENTER)
    page.find(".library > .problem", "This search cannot be run")
    assert page.all(".entry") == [] and "1 link" not in page.texts(".library > header")[0]
    page.fill(SEARCH)
    page.wait_texts(TITLES, [f"Pinned {word}"])
    assert all("400" in error for error in page.errors())


def test_tag_counts_follow_the_view_and_the_date(stack, page, keep, word):
    links = [keep(tags=[word], at=f"2020-0{month}-01T12:00:00Z") for month in (1, 2, 3)]
    emit(stack, "link.edited", links[0], pinned=True)
    page.go("/")
    page.fill(".tag-list input", word)
    for address, amount in ("/", 3), ("/?view=pinned", 1), ("/?as_of=2020-02-15T00:00:00Z", 2):
        page.go(address)
        page.wait_texts(".tag-list small", [str(amount)])
    page.fill(".tag-list input")


def test_back_returns_to_the_place_in_an_earlier_list(page, long_list):
    page.go(long_list)
    scroll_to_end(page)
    page.find(".library > header", "400 links")
    before = top_of(page, "Row 397")
    page.click(row("Row 397") + " .tag", "odd")
    page.click(TITLES, "Row 001")
    page.wait_texts("h1", ["Row 001"])
    page.driver.back()
    page.find(f"{TITLES}:focus", "Row 001")
    page.driver.back()
    page.wait(lambda: abs(top_of(page, "Row 397") - before) <= 2)
    assert len(page.all(TITLES, "Row 396")) == 1


def test_a_change_that_waits_is_shown_and_can_be_taken_back(stack, page, four, word):
    with page.failing("PATCH"):
        page.press("j", "p")
        page.find(".toast", "Pinned: waiting")
        page.find(row("A") + " .badge", "Waiting")
        undo(page)
        page.wait_gone(".entry .badge")
    # The change might have arrived, so the server is asked to undo it too, and knows of none.
    assert ["/undo" in error and "404" in error for error in page.wait(page.errors)] == [True]
    assert count(stack, f"#{word} is:pinned") == 0


def test_a_selection_that_a_dialog_counted_does_not_grow(stack, page, keep, long_list):
    page.go("/?tag=odd")
    page.find(".library > header", "200 links")
    page.press("*")
    page.click(".bulk button", "Mark as")
    late = keep(title="Late", tags=["odd"])
    page.find(TITLES, "Late")
    page.click("dialog button", "Read")
    page.find(".toast", "nothing was")
    assert count(stack, "#odd is:read") == 0
    assert all("422" in error for error in page.errors())
    stack.api.delete(f"/v1/links/{late}")


def test_a_page_that_failed_to_come_is_asked_for_again(stack, page, nowhere, word):
    rows = "".join(f"{nowhere}{word}/{n},Row {n:03},{word}\n" for n in range(120))
    assert stack.api.post("/v1/imports?fetch=false", body="url,title,tags\n" + rows).status in (201, 202)
    page.go(f"/?tag={word}&sort=title")
    page.find(".library > header", "120 links")
    with page.failing(f"{word}.*cursor="):
        page.wait(lambda: page.run("scrollTo(0, 1e6)") or page.requests(f"{word}.*cursor="))
    page.wait(lambda: page.run("scrollTo(0, 1e6)") or page.all(TITLES, "Row 119"))
