"""Feeds and their inbox, from the command line and in the app."""
import json
import re

import pytest
from selenium.webdriver import Keys

from harness import wait_for
from harness.site import Reply
from mock_feed import Feed

TITLES = ".feed-item .lead"
MARKUP = "<b>Bold</b> & <img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["enricher", "searcher"])


@pytest.fixture(autouse=True)
def no_feeds(stack):
    for feed in stack.api.get("/v1/feeds").json["items"]:
        stack.api.delete(f"/v1/feeds/{feed['subject_id']}")
    stack.wait_ledger()


def undo_line(done):
    return re.search(r"lifestream (undo \S+)", done.stdout)[1].split()


def test_from_the_command_line(stack, site):
    feed = Feed(site, "Peat", "Lichen", "Fern")
    feed.subscribe(stack)
    assert "Already subscribed to Moss News" in stack.cli("feeds", "add", feed.url).stdout
    stack.cli("feeds", "edit", "moss news", "--tag=a", "--tag=b")
    stack.cli("feeds", "edit", feed.url, "--untag=A", "--tag=b", "--title=Bog")
    assert stack.cli("feeds").stdout == f"Bog\n  {feed.id[:13]}  {site.host}  3 waiting  #b\n"

    fern, lichen, _ = re.findall(r"item:\w{8}\b", stack.cli("inbox").stdout)
    assert "1 item saved" in stack.cli("inbox", "save", fern, "--tag=c").stdout
    assert json.loads(stack.cli("show", feed.link("Fern"), "--json").stdout)["user_tags"] == ["b", "c"]
    assert "no item" in stack.cli("inbox", "dismiss", lichen, "item:00000000", status=1).stderr
    stack.cli("inbox", "dismiss", "--all", "--limit=1", status=2)
    dismissed = stack.cli("inbox", "dismiss", "--all", "--feed=Bog")
    assert "2 items" in dismissed.stdout and stack.cli("inbox", "--count").stdout == "0\n"
    stack.cli(*undo_line(dismissed))
    assert list(feed.listed(stack, "waiting")) == ["Lichen", "Peat"]

    feed.refusal = Reply("", 500)
    assert "500" in stack.cli("feeds", "poll", feed.id[5:11], status=1).stderr
    assert "500" in stack.cli("feeds", "--failing").stdout
    opml = stack.cli("feeds", "export").stdout
    assert "no feed" in stack.cli("feeds", "add", site.add("/plain", "<title>A page</title>"), status=1).stderr
    assert feed.id in stack.cli("feeds", "rm", site.host, status=1).stderr
    stack.cli("feeds", "rm", "Bog", site.host)
    assert "no feed" in stack.cli("feeds", "rm", site.host, status=1).stderr
    assert "1 new" in stack.cli("feeds", "import", "-", input=opml).stdout


def test_in_the_app(stack, site, page):
    feed = Feed(site, "Peat", "Lichen", "Fern", "Moss")
    page.go("/inbox")
    page.fill(".subscribe input", feed.url, Keys.ENTER)
    page.wait_texts(TITLES, ["Moss", "Fern", "Lichen", "Peat"])
    page.find(".toast", "Subscribed")
    page.wait_texts(".sidebar .waiting", ["4"])
    feed.id = stack.api.get("/v1/feeds").json["items"][0]["subject_id"]

    page.press("j", "d")
    page.wait_texts(".sidebar .waiting", ["3"])
    with page.holding("POST /v1/inbox/save"):
        page.press("s")
        page.wait_texts(TITLES, ["Lichen", "Peat"])
        page.press("z")
    page.wait_texts(TITLES, ["Fern", "Lichen", "Peat"])
    wait_for(lambda: not feed.listed(stack)["Fern"]["in_library"])
    with page.failing("POST /v1/inbox/dismiss", 409):
        page.click(".feed-item button", "Dismiss: Lichen")
        page.find(".toast.failed")
    page.wait_texts(TITLES, ["Fern", "Lichen", "Peat"])

    feed.publish("Late")
    feed.refresh(stack)
    page.find(".newer button")
    assert page.texts(TITLES) == ["Fern", "Lichen", "Peat"]
    page.click("button", "Dismiss all")
    page.find(".toast", "Dismissed 3 items")
    page.wait_texts(TITLES, ["Late"])
    page.press("z")
    page.wait_texts(TITLES, ["Late", "Fern", "Lichen", "Peat"])

    with page.phone():
        page.swipe(TITLES, "Late", 60)
        page.swipe(TITLES, "Fern", 200)
        page.wait_texts(TITLES, ["Late", "Lichen", "Peat"])
        wait_for(lambda: feed.listed(stack)["Fern"]["in_library"])
        assert not page.overflows()

    page.go("/inbox?order=nearest")
    page.wait(lambda: page.requests("order=nearest") and sorted(page.texts(TITLES)) == ["Late", "Lichen", "Peat"])

    feed.refusal = Reply("", 500)
    page.click("a", "Feeds")
    page.click(".subscription button", "Settings")
    page.fill("dialog input", MARKUP, Keys.ENTER)
    page.wait_texts(".subscription .lead", [MARKUP])
    page.click(".subscription button", "Settings")
    page.click("dialog button", "Check now")
    page.find(".subscription .problem", "500")
    page.click(".subscription button", "Settings")
    page.click("dialog button", "Unsubscribe")
    page.find(".empty", "No feeds yet")
    page.click(".toast button", "Undo")
    page.wait_texts(".subscription .lead", [MARKUP])
