"""The web app in Chromium. The tests share a stack and a browser, and each keeps to links of its own."""
import re

import devices
import pytest
from harness import ROOT
from harness.browser import Keys
from library import count, emit

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"
ESCAPED = MARKUP.replace("&", "&amp;").replace("<", "&lt;")
MOSS = ("Moss keeps a wall damp long after the rain has stopped, and the mortar suffers for it in a frost. "
        "Gardeners like moss all the same, because it makes new stone look as if it had always been there. ")
TITLES = ".entry .lead"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(automator=True)


def sign_out(browser):
    browser.go("/settings")
    browser.click("button", "Sign out")
    browser.find("[type=password]")


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def field(name):
    return f"[data-ref={name}]"


def select_text(page, selector, text):
    page.run("""const [element, text] = arguments, node = element.firstChild, at = node.data.indexOf(text);
                getSelection().setBaseAndExtent(node, at, node, at + text.length);""", page.find(selector), text)


def test_the_files_are_cached_and_need_no_token(stack):
    first = stack.api.get("/", token=None)
    again = stack.api.get("/", token=None, headers={"If-None-Match": first.headers["ETag"]})
    assert (first.status, first.headers.get_all("Cache-Control")) == (200, ["no-cache"])
    assert (again.status, again.body) == (304, b"")
    folder = re.search(r'"(/assets/\w+/)app.js"', first.text)[1]
    for file in (ROOT / "web").glob("*/**/*"):
        if file.is_dir() or file.name.endswith(("meson.build", ".d.ts")):
            continue
        served = stack.api.get(f"{folder}{file.relative_to(ROOT / 'web')}", token=None)
        assert served.body == file.read_bytes() and "immutable" in served.headers["Cache-Control"], file
    styles = stack.api.get(f"{folder}app.css", token=None).text
    assert "@import" not in styles and all(file.read_text() in styles for file in (ROOT / "web").glob("*/**/*.css"))
    for path in "/assets/meson.build", "/assets/older/app.js", "/assets/..%2Fmeson.build":
        assert stack.api.get(path, token=None).status == 404

    policy = stack.api.get("/read/link:0", token=None).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and policy.endswith("img-src 'self' blob:")
    assert "unsafe" not in policy
    manifest = stack.api.get("/manifest.webmanifest", token=None).json
    for path in manifest["share_target"]["action"], *(icon["src"] for icon in manifest["icons"]):
        assert stack.api.get(path, token=None).status == 200


def test_the_first_rows_are_asked_for_once(page):
    with page.holding(r"/v1/links\?"):
        page.visit("/")
        page.find(".library")
        assert len(page.requests(r"/v1/links\?")) == 1


def test_signing_in_by_token_and_by_one_time_link(stack, page):
    page.go("/settings/devices")
    page.click("button", "Make a sign-in link")
    link = page.find("[aria-label='The sign-in link']").get_attribute("value")
    page.find(".hint", "works only on this machine")
    assert stack.token not in page.run("return document.cookie + JSON.stringify(localStorage)")
    # As another device. To sign this one out would end its link.
    page.forget_cookies()

    page.driver.get(link)
    page.find(".library")
    assert page.address == "/"
    sign_out(page)
    page.driver.get("about:blank")
    # The library's first requests may still have been on their way.
    assert [error for error in page.errors() if "401" not in error] == []

    page.driver.get(link)
    page.find(".problem", "has been used")
    page.fill("[type=password]", "not the token", Keys.ENTER)
    page.find(".problem", "token is wrong")
    assert ["401" in error for error in page.errors()] == [True, True]
    page.sign_in(stack.token)


def test_a_pasted_link_is_fetched_and_tagged_before_ones_eyes(stack, page, site, word):
    url = site.add(f"/{word}", f"<title>Moss {ESCAPED}</title><article><p>{MOSS * 3}</p></article>")
    page.go("/")
    with stack.paused("enricher"):
        with stack.paused("fetcher"):
            page.fill(field("urlInput"), url, Keys.ENTER)
            page.find(".entry:has(.working)", word)
            assert page.texts(".working") == ["Fetching"]
        page.wait_texts(".working", ["Tagging"])
    page.wait_gone(".working")
    assert page.texts(TITLES)[0] == f"Moss {MARKUP}"
    page.find(".entry:first-child .tag", "moss")
    page.find(".tag-list a", "moss")


def test_search_and_filters_live_in_the_address(page, keep, word):
    keep(title="Lichen", tags=[f"slow {word}"], text=f"Nothing hurries {word}ology <b>at all.")
    keep(title="Granite", tags=[f"slow {word}"], read=True)
    keep(title="Ivy", archived=True, text=f"Ivy ignores {word}ology.")
    page.go("/")
    page.find(TITLES, "Granite")
    assert "Ivy" not in page.texts(TITLES)

    page.press("/", f"{word}ol")
    page.wait(lambda: sorted(page.texts(TITLES)) == ["Ivy", "Lichen"])
    assert page.texts(".summary mark") == [f"{word}ology"] * 2
    page.find(".summary", "<b>at all")
    page.click(".entry .tag", "slow")
    page.wait_texts(TITLES, ["Lichen"])
    assert page.address == f"/?q={word}ol&tag=slow+{word}"

    page.visit(f"/?view=unread&q=granite+or+lichen&tag=slow+{word}")
    page.wait_texts(TITLES, ["Lichen"])
    page.visit(f"/bookmarks?q={word}ology+ignores")
    page.wait(lambda: page.texts(TITLES)[:1] == ["Ivy"])
    page.fill(field("searchInput"), f"{word}zzz")
    page.find(".empty", "Nothing found")


def test_editing_in_place_by_keyboard(stack, page, keep, word):
    link = keep(title="Before", tags=[word, "old"])
    page.go(f"/?tag={word}")
    page.wait_texts(TITLES, ["Before"])
    page.press("j", "e")
    page.fill(field("titleInput"), MARKUP)
    page.fill(field("noteArea"), "note ", MARKUP)
    # What happens meanwhile neither closes the form nor is undone by it.
    stack.api.patch(f"/v1/links/{link}", {"description": MARKUP})
    page.click(".editor button", "Remove old")
    page.press("<b>new", Keys.ENTER, Keys.ENTER)

    page.wait_texts(TITLES, [MARKUP])
    assert page.texts(".entry :is(.summary, .note)") == [MARKUP, f"note {MARKUP}"]
    assert sorted(page.texts(".entry .tag")) == ["<b>new", word]
    page.press("p")
    page.find(".badge", "Pinned")
    page.press("d")
    page.find(".empty")
    assert entry(stack, link)["trashed"]
    page.press("z")
    page.wait_texts(TITLES, [MARKUP])


def test_acting_on_many_and_undoing_it(stack, page, keep, word):
    for title in "ABCD":
        keep(title=title, tags=[word])
    stack.api.delete(f"/v1/links/{keep(title='Trashed before', tags=[word])}")
    page.go(f"/?tag={word}")
    page.wait_texts(TITLES, list("DCBA"))
    page.press("j", "x", "j", "x")
    page.click(".bulk button", "Tags")
    page.fill("dialog input", f"{word}two", Keys.ENTER, Keys.ENTER)
    page.wait(lambda: len(page.all(".entry", f"{word}two")) == 2)

    page.click(".entry .tile")
    page.click(".bulk button", "Select all 4")
    page.click(".bulk button", "Trash")
    page.find(".empty")
    page.click(".toast button", "Undo")
    page.wait_texts(TITLES, list("DCBA"))
    assert count(stack, f"#{word} is:trashed") == 1


def test_highlights_keep_their_place(stack, page, keep):
    link = keep(title="Walls", text=f"Wet stone shines.\nDry stone {MARKUP} does not.")
    page.go(f"/read/{link}")
    select_text(page, ".copy p:last-child", "stone")
    page.click(".selection-tools button", "Note")
    page.fill("dialog " + field("noteArea"), MARKUP)
    page.click("dialog button", "Save")
    page.find(".highlights li", MARKUP)
    page.run("getSelection().selectAllChildren(document.querySelector('.copy p'))")
    page.press("h")
    page.wait_texts(".copy mark", ["Wet stone shines.", "stone"])

    page.driver.refresh()
    page.wait_texts(".copy p:last-child mark", ["stone"])
    assert [(note["quote"], note["note"]) for note in entry(stack, link)["annotations"]] == [
        ("stone", MARKUP), ("Wet stone shines.", "")]
    page.click(".copy p:last-child mark")
    page.click("dialog button", "Remove")
    page.wait_texts(".copy mark", ["Wet stone shines."])


def test_the_reading_copy_is_rebuilt_and_asks_no_site_for_anything(stack, page, keep, site):
    picture = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
    image = site.add("/moss.svg", picture, headers={"Content-Type": "image/svg+xml"})
    link = keep(note=MARKUP)
    emit(stack, "content.fetched", link, outcome="ok", text_content="x", title=MARKUP, author=MARKUP,
         site_name=MARKUP, published=MARKUP, reading_html=f"""
            <p id="x" onclick="alert(1)">Kept <b>plain</b> <a href="javascript:alert(1)">script</a>
            <a href="/v1/export">local</a> <a href="{site.url()}">web</a></p><script>alert(1)</script>
            <form><input name="childNodes"></form><iframe src="{site.url()}"></iframe>
            <svg><a href="{site.url()}">drawn</a></svg><img src="{image}" onerror="alert(1)" alt="Moss">""")
    emit(stack, "enrichment.completed", link, tags=["<b>tag"], summary_long=MARKUP, model_version="test")
    page.go(f"/read/{link}")
    page.wait_texts("h1", [MARKUP])
    assert page.texts(".copy")[0].split() == ["Kept", "plain", "script", "local", "web"]
    assert page.texts(".copy [href]:not(.unloaded)") == ["web"]
    assert page.all(".copy :is([id], [onclick], form, input, iframe, svg, img)") == []
    assert site.requests == []
    # Chromium reports the handlers as it parses them, although they are never copied.
    assert all("inline event handler violates" in error for error in page.errors())


def test_a_blocked_link_says_why_and_can_be_retried(stack, page, site):
    link = stack.save(site.add("/guarded", "No.", 403))
    page.go(f"/read/{link}")
    page.find(".trouble", "403")
    site.add("/guarded", f"<title>Let in</title><p>{MOSS}</p>")
    page.click(".trouble button", "Retry")
    page.find(".copy", "Moss keeps a wall damp")
    page.wait_gone(".trouble")


def test_sharing_waits_for_approval_of_what_was_supplied(stack, page, nowhere, word):
    link = stack.save(nowhere + word, html=f"<title>Behind a sign-in</title><p>{MOSS * 3}</p>")
    stack.wait_link(link)
    page.go(f"/read/{link}")
    page.click(field("editButton"))
    page.click("dialog option", "Unlisted")
    page.click("dialog button", "Save")
    shown = page.find("[aria-label='Its shared address']").get_attribute("value")
    assert shown.endswith(entry(stack, link)["share_url"])
    page.click(".trouble button", "Share them")
    page.wait_gone(".trouble")
    assert not entry(stack, link)["needs_approval"]


def test_the_share_target_saves_only_when_told_to(stack, page, site, word):
    url = site.add("/shared", f"<p>{MOSS}</p>")
    page.visit(f"/save?title={word}&text=Look+at+{url}")
    page.find("form")
    assert count(stack, word) == 0
    page.press("phone", Keys.ENTER, Keys.ENTER)
    page.find(".empty", "Saved")
    assert count(stack, f"#phone {word}") == 1


def test_importing_a_file_and_taking_it_back(stack, page, nowhere, word, tmp_path):
    file = tmp_path / "<b>marks.html"
    file.write_text(f"""<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>
        <DT><A HREF="{nowhere}{word}" TAGS="{word}">{ESCAPED}</A>
        <DT><A HREF="ftp://127.0.0.1/&lt;b>">Not a page</A></DL>""")
    page.go("/settings/import")
    page.click("label", "Fetch the pages")
    page.driver.find_element("css selector", "[type=file]").send_keys(str(file))
    page.wait_texts(".report:first-child .stats strong", ["1", "0", "0", "1"])
    page.find(".problems", "ftp://127.0.0.1/<b>")
    assert count(stack, f"#{word}") == 1

    page.click(".rows button", "Undo")
    page.click("dialog button", "Undo the import")
    page.find(".rows li", "undone")
    assert count(stack, f"#{word}") == 0


def test_importing_a_file_that_excel_saved(stack, page, nowhere, word, tmp_path):
    file = tmp_path / "links.csv"
    file.write_text(f"url;title;tags\r\n{nowhere}{word};Käse;{word}\r\n", encoding="cp1252")
    page.go("/settings/import")
    page.click("label", "Fetch the pages")
    page.find("select").send_keys("Windows")
    page.driver.find_element("css selector", "[type=file]").send_keys(str(file))
    page.wait_texts(".report:first-child .stats strong", ["1", "0", "0", "0"])
    page.go(f"/?tag={word}")
    page.wait_texts(TITLES, ["Käse"])


def test_time_travel(stack, page, keep, word):
    link = keep(title="Old name", tags=[word], at="2020-03-01T12:00:00Z")
    keep(title="Newcomer", tags=[word], at="2020-03-20T12:00:00Z")
    stack.api.patch(f"/v1/links/{link}", {"title": "New name"})
    page.go(f"/?tag={word}")
    page.wait_texts(TITLES, ["Newcomer", "New name"])
    page.click(field("pastButton"))
    page.wait_texts(TITLES, ["Newcomer", "Old name"])
    page.find("[type=date]").send_keys("03102020")
    page.wait_texts(TITLES, ["Old name"])
    assert page.all(".writes") == []

    page.click(TITLES)
    page.wait_texts("h1", ["Old name"])
    page.press("u")
    page.click("button", "Back to now")
    page.wait_texts(TITLES, ["Newcomer", "New name"])


def test_the_timeline_draws_causes_temperatures_and_todos(stack, page, site, word):
    page.go(f"/timeline/events?source={word}")
    page.find(".empty")
    url = site.add("/traced", f"<title>{ESCAPED}</title><p>{MOSS}</p>")
    added = stack.api.post("/v1/events", {"event_type": "link.added", "source": word, "payload": {"url": url}})
    stack.wait_link(added.json["subject_id"])
    page.click(".event .lead", "Saved")
    page.find(".trace li li li", "enrichment.completed")
    page.find(".trace li li", MARKUP)

    for hour, celsius in (1, 17.5), (2, 21), (3, 19):
        emit(stack, "reading.recorded", at=f"2020-01-01T0{hour}:00:00Z", location="<b>shed", celsius=celsius)
    page.click(".tabs a", "Measurements")
    page.find(".chart svg", "From 17.5 °C to 21.0 °C")
    page.find(".stats a", "<b>shed")

    page.click(".tabs a", "Todos")
    emit(stack, "item.created", external_id=word, title=MARKUP, project=MARKUP, labels=[MARKUP])
    page.find(".todo", MARKUP)
    emit(stack, "item.completed", external_id=word)
    page.wait_gone(".todo")


def test_tokens_tags_and_health(stack, page, keep, word):
    page.go("/settings/devices")
    page.fill(field("nameInput"), word, Keys.ENTER)
    token = page.find("[aria-label='The token']").get_attribute("value")
    assert stack.api.get("/v1/token", token=token).json["name"] == word
    page.press(Keys.ESCAPE)
    page.click(".rows button", "Revoke")
    page.click("dialog button", "Revoke")
    page.wait_gone(".rows li", word)
    assert stack.api.get("/v1/token", token=token).status == 401

    keep(tags=[f"{word}a"])
    keep(tags=[f"{word}b"])
    page.click(".tabs a", "Tags")
    page.fill("main " + field("findInput"), word)
    page.wait_texts(".rows strong", [f"{word}a", f"{word}b"])
    page.click(".rows button")
    page.fill("dialog input", f"{word}b")
    page.find("dialog", "This merges")
    page.press(Keys.ENTER)
    page.find(".rows li", "2 links")

    with stack.nats() as nats:
        nats.publish("life.live.link.added", b"\xff not an event")
    page.click(".tabs a", "Health")
    page.find(".rows li", "life.live.link.added")
    page.wait(lambda: set(page.texts(".lamp")) == {"Running", "Ready"}, "every lamp to be lit")
    page.click("button", "Pause")
    page.click("button", "Resume")
    page.wait_gone("button", "Resume")


def test_a_long_list_keeps_few_rows_and_its_place(stack, page, nowhere, word):
    rows = "".join(f"{nowhere}{word}/{n},Row {n:03},{word}\n" for n in range(400))
    assert stack.api.post("/v1/imports?fetch=false", body="url,title,tags\n" + rows).status in (201, 202)
    page.go(f"/?tag={word}&sort=title")
    page.find(".library > header", "400 links")
    page.find(TITLES, "Row 000")
    page.wait(lambda: page.run("scrollTo(0, 1e6)") or page.all(TITLES, "Row 399"))
    assert len(page.all(".entry")) < 60

    page.click(TITLES, "Row 395")
    page.wait_texts("h1", ["Row 395"])
    page.driver.back()
    page.find(f"{TITLES}:focus", "Row 395")
    page.press("a")
    page.find(".entry:has(.badge)", "Row 395")


def test_every_screen_fits_a_phone(page, keep, word):
    link = keep(title=word * 20, tags=[word * 6], note=word * 20, text=word * 40)
    screens = {"/": ".entry", f"/read/{link}": ".copy p", "/save": "form", "/timeline/events": ".event"}
    page.resize(360, 700)
    try:
        for path, content in (screens | {"/settings": ".card"}).items():
            page.go(path)
            page.find(content)
            assert not page.overflows(), path
        for tab in page.texts(".tabs a")[1:]:
            page.click(".tabs a", tab)
            page.find(".panel :is(.drop, .rows li, .empty)")
            assert not page.overflows(), tab
        page.click(".topbar button", "Menu")
        page.click(".sidebar a", "Trash")
        page.wait_texts("h1", ["Trash"])
    finally:
        page.resize(1280, 800)


def test_browsers_are_listed_and_revoked(stack, page):
    phone = devices.sign_in(stack.api, {"User-Agent": "Mozilla/5.0 (iPhone) Safari/604.1"}, token=stack.token)
    page.go("/settings/general")
    page.go("/settings/devices")
    page.find(f"{field('browsers')} li", "This browser")
    page.find(f"{field('browsers')} li", "Safari-on-iPhone")
    page.click(f"{field('browsers')} button", "Revoke")
    page.click("dialog button", "Revoke")
    page.wait_gone(".rows li", "Safari-on-iPhone")
    assert stack.api.get("/v1/links", token=None, headers=phone).status == 401


def test_a_browser_that_may_only_save_can_sign_out(stack, page, word):
    sign_out(page)
    before = devices.listed(stack.api)
    page.sign_in(devices.create(stack, word, "save"))
    page.click("button", "Sign out")
    page.find("[type=password]")
    assert devices.listed(stack.api) == [word, *before]


def test_a_read_token_is_offered_no_changes_and_ends_when_revoked(stack, page, keep, word):
    keep(title="Look only", tags=[word])
    token = stack.api.post("/v1/tokens", {"name": word, "scope": "read"}).json["token"]
    sign_out(page)
    page.sign_in(token)
    page.find(TITLES, "Look only")
    assert page.all(".writes") == []
    stack.api.delete(f"/v1/tokens/{word}")
    page.find("[type=password]")
    assert all("401" in error for error in page.errors())
