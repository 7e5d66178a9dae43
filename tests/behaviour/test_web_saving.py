"""Saving in the web app: the library's box, and the form that the share sheet and the bookmarklet open."""
from urllib.parse import urlencode

import pytest
from harness.browser import Keys

BOX = ".add input"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack()


def saved(stack, url):
    return stack.api.get("/v1/links/find", params={"url": url}).json["entry"]


def value(page, name):
    return page.find(f"[data-ref={name}]").get_attribute("value")


def paste(page, selector, text):
    page.run("""const clipboardData = new DataTransfer();
                clipboardData.setData('text', arguments[1]);
                const init = {clipboardData, bubbles: true, cancelable: true};
                arguments[0].dispatchEvent(new ClipboardEvent('paste', init));""", page.find(selector), text)


def test_a_link_entered_during_a_slow_save_is_saved_too(stack, page, nowhere, word):
    urls = [f"{nowhere}{word}/{n}" for n in (1, 2)]
    page.go("/")
    with page.holding("POST /v1/links"):
        for url in urls:
            page.fill(BOX, url, Keys.ENTER)
    page.wait(lambda: all(saved(stack, url) for url in urls))
    assert value(page, "urlInput") == ""


def test_a_slow_save_of_a_known_link_leaves_the_next_one_being_typed(stack, page, keep):
    url = stack.api.get(f"/v1/links/{keep()}").json["url"]
    page.go("/")
    with page.holding("POST /v1/links"):
        page.fill(BOX, url, Keys.ENTER, "half")
    page.find(".toast", "Already saved")
    page.press("way")
    assert (value(page, "urlInput"), page.address) == ("halfway", "/")
    page.fill(BOX)


@pytest.mark.parametrize("target", [BOX, "h1"])
def test_every_address_of_a_paste_is_saved_and_undone(stack, page, nowhere, word, target):
    urls = [f"{nowhere}{word}/{name}" for name in ("a.html", "b_(c)", "d")]
    page.go("/")
    paste(page, target, f"{urls[0]}\nSee {urls[1]}, and (also {urls[2]}).\n{urls[0]}")
    page.find(BOX).send_keys(Keys.ENTER)
    page.find(".toast", "Saved 3 links")
    assert all(saved(stack, url) for url in urls)
    page.click(".toast button", "Undo")
    page.wait(lambda: not any(saved(stack, url) for url in urls))


def test_what_is_refused_goes_back_into_the_box(stack, page, nowhere, word):
    page.go("/")
    page.fill(BOX, f"http://:1/ {nowhere}{word}", Keys.ENTER)
    said = page.find(".toast.failed", "1 link not saved").text
    assert "url:" not in said and saved(stack, nowhere + word)
    assert value(page, "urlInput") == "http://:1/"
    page.fill(BOX)
    assert all("400" in error for error in page.errors())


def test_a_link_that_is_there_is_shown_and_can_be_edited(stack, page, keep, word):
    url = stack.api.get(f"/v1/links/{keep(title=word, archived=True, at='2020-03-01T12:00:00Z')}").json["url"]
    page.go("/")
    page.fill(BOX, url, Keys.ENTER)
    page.find(".toast", "Already saved on Mar 1, 2020")
    page.find(".entry", word)
    page.click(".toast button", "Edit")
    assert value(page, "titleInput") == word


@pytest.mark.parametrize("shared, title, note", [
    ({"text": "URL\nShared from an app"}, "", "Shared from an app"),
    ({"text": "Moss on walls\nURL"}, "Moss on walls", ""),
    ({"text": "Moss on walls - URL. Worth it"}, "Moss on walls", "Worth it"),
    ({"text": "Moss URL", "title": "Moss"}, "Moss", ""),
    ({"text": "Look at URL", "title": "Moss"}, "Moss", "Look at"),
    ({"url": "URL", "text": "Selected words"}, "", "Selected words"),
])
def test_shared_text_is_taken_apart(page, nowhere, shared, title, note):
    url = nowhere + "page.html"
    page.go("/settings")
    page.find(".tabs")
    page.go("/save?" + urlencode({key: text.replace("URL", url) for key, text in shared.items()}))
    assert [value(page, name) for name in ("urlInput", "titleInput", "noteArea")] == [url, title, note]


def test_the_tabs_title_is_never_the_users(stack, page, site, word):
    url = site.add(f"/{word}", f"<title>Moss</title><p>{'Moss keeps a wall damp after the rain. ' * 20}</p>")
    bookmarklet = "/save?" + urlencode({"url": url, "title": "Moss | The Site"})
    page.visit(bookmarklet)
    page.click("button.primary", "Save")
    page.find(".empty", "Saved")
    assert stack.wait_link(saved(stack, url)["subject_id"])["title"] == "Moss"

    page.visit(bookmarklet)
    page.click(".notice button", "Edit")
    page.fill("dialog [data-ref=titleInput]", "Mine", Keys.ENTER)
    page.find(".notice a", "Mine")
    page.click("button.primary", "Save")
    page.find(".empty", "Saved again")
    assert saved(stack, url)["title"] == "Mine"

    page.visit(bookmarklet)
    page.fill("[data-ref=titleInput]", "Typed", Keys.ENTER)
    page.find(".empty", "Saved")
    assert saved(stack, url)["title"] == "Typed"
