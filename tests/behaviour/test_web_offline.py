"""The web app away from the server. The browser reaches it through a gateway, which the tests break."""
import contextlib
import re
from datetime import datetime, timezone

import pytest
from gateway import Gateway
from harness.browser import LAN_HOST, Browser, Keys

TEXT = "Moss keeps a wall damp long after the rain has stopped.\n" + "The mortar suffers for it in a frost.\n" * 80
TITLES = ".entry .lead"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@pytest.fixture(scope="module")
def gateway(stack):
    gateway = Gateway(stack.url)
    yield gateway
    gateway.close()


@pytest.fixture(scope="module")
def browser(gateway):
    browser = Browser(gateway.url)
    yield browser
    browser.close()


@pytest.fixture
def page(stack, browser):
    """Signed in, with the service worker in charge. Failed requests are the only errors allowed."""
    browser.visit("/")
    if not browser.find(".shell, [type=password]").get_attribute("class"):
        browser.sign_in(stack.token)
    browser.wait(lambda: browser.kept()["caches"] and browser.run("return !!navigator.serviceWorker.controller"))
    yield browser
    assert [error for error in browser.errors() if "Failed to load resource" not in error] == []
    assert not browser.all("b, [onerror]")


@pytest.fixture
def away(page, gateway):
    """`with away():` breaks the gateway, and tells the page when it is whole again."""
    @contextlib.contextmanager
    def broken(fault="closed"):
        with gateway.broken(fault):
            yield
        page.run("dispatchEvent(new Event('online'))")

    return broken


def share(page, url, note=""):
    page.go(f"/save?url={url}")
    page.fill("[data-ref=noteArea]", note)
    page.click("button", "Save")
    page.wait_gone("[data-ref=noteArea]")


def press_in_row(page, title, button):
    """In one step, since the row may be drawn again between two."""
    press = """const row = [...document.querySelectorAll('.entry')].find((it) => it.textContent.includes(arguments[0]));
               row?.querySelector(arguments[1]).click();
               return !!row"""
    page.wait(lambda: page.run(press, title, f"[data-ref={button}]"), f"the row {title!r}")


def waiting(page, amount):
    page.find(".away button", f"{amount} change{'s' * (amount != 1)} waiting")


def all_sent(page):
    page.wait(lambda: not page.all(".away") and page.kept()["changes"] == 0, "the queue to empty")


def keep_articles(page, link):
    page.go("/settings")
    page.click("option", "The newest 20")
    page.wait(lambda: page.run("return import(arguments[0]).then((kept) => kept.keptArticle(arguments[1]))",
                               folder(page) + "offline/articles.js", link), "the article to be kept")


def folder(page):
    return re.search(r"/assets/\w+/", page.run("return document.scripts[0].src"))[0]


def found(stack, url):
    return stack.api.get(f"/v1/links/find?url={url}").json["entry"]


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def history(stack, link):
    return stack.sql("select event_type, occurred_at from events where subject_id = %s order by position", link)


def types(stack, link):
    return [event.event_type for event in history(stack, link)]


def revoke(stack):
    for token in stack.api.get("/v1/tokens").json["items"]:
        if token.get("signed_in_with"):
            assert stack.api.request("DELETE", "/v1/tokens/" + token["name"].replace(" ", "%20")).status < 300


def test_changes_wait_through_a_reload_and_arrive_in_order_with_their_times(stack, page, away, nowhere, word):
    with page.phone():
        with away():
            page.visit("/save")
            share(page, nowhere + word, "<b>on a train")
            page.go("/")
            press_in_row(page, word, "pinnedButton")
            waiting(page, 2)
            page.visit("/")
            page.find(".entry .badge", "Waiting")
            page.tap(".away button")
            assert page.texts(".unsent strong") == [f"Save: {nowhere}{word}", f"Pin: {nowhere}{word}"]
            assert page.texts(".unsent .typed") == ["Note: <b>on a train"]
            assert not page.overflows()
            back_at = datetime.now(timezone.utc)
        all_sent(page)
        page.wait_gone(".entry .badge", "Waiting")
        assert len(page.all(".entry", word)) == 1
    saved = found(stack, nowhere + word)
    assert (saved["note"], saved["pinned"]) == ("<b>on a train", True)
    added, edited = history(stack, saved["subject_id"])
    assert (added.event_type, edited.event_type) == ("link.added", "link.edited")
    assert added.occurred_at < edited.occurred_at < back_at


def test_kept_articles_are_read_searched_and_highlighted(stack, page, away, keep, word):
    done = keep(title=f"Finished {word}", text=TEXT, read=True)
    link = keep(title=f"Moss {word}", text=TEXT, tags=[word])
    keep_articles(page, link)
    page.find("[role=status]", "kept, in")
    with away("502"):
        page.visit(f"/?q={word}")
        page.wait_texts(TITLES, [f"Moss {word}"])
        page.find(".tag-list a", word)
        page.go("/?q=a or b")
        page.find(".problem", "only have words")
        page.go(f"/read/{done}")
        page.find("main", "does not keep this article")
        page.go(f"/read/{link}")
        page.run("const text = arguments[0].firstChild; getSelection().setBaseAndExtent(text, 0, text, 10)",
                 page.find(".copy p"))
        page.click("button", "Highlight")
        waiting(page, 1)
        page.visit(f"/read/{link}")
        page.wait_texts(".copy mark", ["Moss keeps"])
        page.run("scrollTo(0, document.body.scrollHeight)")
        page.click("li [data-ref=editButton]")
        page.fill("dialog [data-ref=noteArea]", "so it does", Keys.CONTROL, Keys.ENTER)
        page.find("li", "so it does")
        page.find("li", "Waiting")
        page.go("/settings")
        waiting(page, 3)  # the last is the place
    all_sent(page)
    assert [(each["quote"], each["note"]) for each in entry(stack, link)["annotations"]] == [
        ("Moss keeps", "so it does")]
    assert entry(stack, link)["progress"] > 0

    before = page.kept()["articles"]
    stack.api.request("PATCH", f"/v1/links/{link}", {"read": True})
    page.wait(lambda: page.kept()["articles"] == before - 1, "a read article to go")
    page.click("option", "None")
    page.find("[role=status]", "None are kept")
    assert page.kept()["articles"] == 0


def test_the_list_stays_and_a_waiting_change_can_be_undone_or_dropped(stack, page, away, keep, word):
    links = [keep(title=f"{word} {name}", tags=[word]) for name in ("one", "two")]
    page.go(f"/?tag={word}")
    page.find(".entry", f"{word} two")
    with away():
        press_in_row(page, f"{word} one", "trashButton")
        page.wait_texts(TITLES, [f"{word} two"])
        page.click(".toast button", "Undo")
        page.wait_texts(TITLES, [f"{word} two", f"{word} one"])
        press_in_row(page, f"{word} two", "pinnedButton")
        page.click(".away button", "1 change waiting")
        page.click(".unsent button", "Drop")
        page.find("dialog", "Nothing is waiting")
        page.click("dialog button", "Close")
        page.wait_gone(".entry .badge", "Waiting")
    all_sent(page)
    assert [types(stack, link) for link in links] == [["link.added"]] * 2


def test_dropping_a_save_drops_its_edits(stack, page, away, nowhere, word):
    with away():
        share(page, nowhere + word)
        page.go("/")
        press_in_row(page, word, "pinnedButton")
        page.click(".away button", "2 changes waiting")
        page.click(".unsent button", "Drop")
        page.find("dialog", "Nothing is waiting")
    all_sent(page)
    assert not found(stack, nowhere + word)


@pytest.mark.parametrize("undo", [None, "while waiting", "after arriving"])
def test_a_change_whose_answer_was_lost_counts_once(stack, page, keep, word, undo):
    link = keep(title=word)
    page.find(".entry", word)
    with page.losing_answers("PATCH"):
        press_in_row(page, word, "pinnedButton")
        page.wait(lambda: len(page.requests("PATCH")) > 1, "a second attempt")
        waiting(page, 1)
        if undo == "while waiting":
            page.click(".toast button", "Undo")
    page.run("dispatchEvent(new Event('online'))")
    all_sent(page)
    if undo == "after arriving":
        page.click(".toast button", "Undo")
    page.wait(lambda: entry(stack, link)["pinned"] == (not undo))
    assert types(stack, link).count("link.edited") == 1


def test_two_tabs_share_the_queue(stack, page, away, nowhere, word):
    first = page.driver.current_window_handle
    with away():
        share(page, f"{nowhere}{word}", "first")
        page.driver.switch_to.new_window("window")
        page.visit("/")
        waiting(page, 1)
        press_in_row(page, word, "archivedButton")
        second = page.driver.current_window_handle
        page.driver.switch_to.window(first)
        waiting(page, 2)
    page.driver.switch_to.window(second)
    page.run("dispatchEvent(new Event('online'))")
    all_sent(page)
    page.driver.close()
    page.driver.switch_to.window(first)
    all_sent(page)
    assert types(stack, found(stack, nowhere + word)["subject_id"]) == ["link.added", "link.edited"]


def test_a_refused_change_keeps_its_text_and_holds_up_nothing(stack, page, away, nowhere, word):
    with away():
        share(page, "ftp://127.0.0.1/moss", "a long thought")
        share(page, nowhere + word)
    page.wait(lambda: found(stack, nowhere + word))
    page.visit("/")
    page.click(".away button", "1 change not sent")
    assert page.texts(".unsent .typed") == ["Note: a long thought"]
    assert "http" in page.find(".unsent .problem").text
    page.click(".unsent button", "Drop")
    all_sent(page)


def test_a_change_to_all_that_a_search_finds_is_not_queued(stack, page, away, nowhere, word):
    stack.api.post("/v1/events", [
        {"event_type": "link.added", "payload": {"url": f"{nowhere}{word}/{n}", "tags": [word], "read": True}}
        for n in range(120)])
    page.go(f"/?tag={word}")
    page.find("main", "120 links")
    page.wait(lambda: page.press("*") or page.all(".bulk", "120 selected"))
    with away():
        page.click(".bulk button", "Trash")
        page.find(".toast.failed", "cannot be reached")
        assert page.kept()["changes"] == 0


def test_the_app_opens_when_the_server_hangs(stack, page, away, nowhere, word):
    with away("hang"):
        page.visit("/save")
        page.find(".away", "No server")
        share(page, nowhere + word)
    page.wait(lambda: found(stack, nowhere + word))


def test_a_slow_network_is_not_an_outage_for_good(page):
    page.go("/settings")
    # Its patience is 3 s and twice what the last check took, and that check may still be under way.
    with page.latency(6):
        page.wait(lambda: page.all(".away", "No server") or page.run("dispatchEvent(new Event('online'))"))
        page.run("dispatchEvent(new Event('online'))")
        page.wait_gone(".away")


def test_a_revoked_browser_loses_its_articles_but_not_its_changes(stack, page, away, keep, word):
    link = keep(title=word, text=TEXT)
    keep_articles(page, link)
    page.go("/")
    with page.losing_answers("PATCH"):
        press_in_row(page, word, "pinnedButton")
        waiting(page, 1)
        revoke(stack)
        page.find(".notice", "Sign in to send 1 waiting change")
    assert (page.kept()["cards"], page.kept()["articles"]) == (0, 0)
    with away():
        page.visit("/")
        page.find("[type=password]")
    page.fill("[type=password]", stack.token, Keys.ENTER)
    page.find(".shell")
    all_sent(page)
    assert types(stack, link).count("link.edited") == 1


def test_nothing_is_sent_to_another_installation(stack, make_stack, gateway, page, away, nowhere, word):
    other = make_stack({"LIFESTREAM_TOKEN": "another-" + stack.token}, without=["fetcher", "enricher"])
    with away():
        share(page, nowhere + word)
        gateway.lead_to(other.url)
    page.fill("[type=password]", other.token, Keys.ENTER)
    page.click(".away button", "1 change not sent")
    page.find(".unsent .problem", "another installation")
    assert not found(other, nowhere + word)
    gateway.lead_to(stack.url)
    page.visit("/")
    page.wait(lambda: found(stack, nowhere + word))


def test_signing_out_warns_and_clears_everything(stack, page, keep, nowhere, word):
    keep_articles(page, keep(title=word, text=TEXT))
    with page.failing("POST /v1/links", 503):
        share(page, nowhere + word)
        page.go("/settings")
        page.click("button", "Sign out")
        page.find("dialog", "1 change has not reached the server")
        page.click("dialog button", "Cancel")
        waiting(page, 1)
        page.click("button", "Sign out")
        page.click("dialog button", "Sign out anyway")
        page.find("[type=password]")
    assert page.kept() == {"changes": 0, "cards": 0, "articles": 0, "settings": 0, "caches": [], "workers": 0}


def test_an_upgrade_shows_at_once_and_is_kept_in_place_of_the_last(gateway, page, away):
    old, new = folder(page), "/assets/0123456789abcdef/"
    gateway.renames = {old.split("/")[2].encode(): new.split("/")[2].encode()}
    page.driver.execute_cdp_cmd("Network.clearBrowserCache", {})  # to ingest, the old ETag is still good
    page.visit("/")
    assert folder(page) == new
    page.run("return navigator.serviceWorker.ready.then((registration) => void registration.update())")
    page.wait(lambda: page.kept()["caches"] == [new], "the new release alone to be kept")
    with away():
        page.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        page.visit("/settings")
        page.find("h2", "Away from the server")
        assert folder(page) == new
        assert page.run("try { document.body.innerHTML = '<b>' } catch { return 'refused' }") == "refused"
        page.errors()


def test_plain_http_has_a_queue_and_says_what_it_lacks(stack, gateway, browser, nowhere, word):
    browser.origin = f"http://{LAN_HOST}:{gateway.port}"
    browser.sign_in(stack.token)
    assert not browser.run("return isSecureContext")
    browser.go("/settings")
    browser.find(".notice", "only over HTTPS")
    with gateway.broken():
        share(browser, nowhere + word)
        browser.find(".away", "keep this tab open")
    browser.visit("/")
    browser.wait(lambda: found(stack, nowhere + word))
    browser.origin = gateway.url
