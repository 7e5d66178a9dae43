"""Following feeds: polling, the inbox, saving all, and forgetting."""
import contextlib
import re
import subprocess

import pytest

from harness import BIN, Site, wait_for
from harness.programs import clean_environment
from harness.site import Reply
from mock_feed import Feed

WITHOUT = ["enricher", "searcher"]
SETTINGS = {"LIFESTREAM_FETCH_HOST_GAP_MS": "0", "LIFESTREAM_FEED_INTERVAL": "604800",
            "LIFESTREAM_FETCH_ALLOW": "127.0.0.0/24"}


@pytest.fixture(scope="module")
def stack(make_module_stack):
    with make_module_stack(SETTINGS, WITHOUT).no_scrubbing() as stack:
        yield stack


@pytest.fixture(scope="module")
def site():
    site = Site()
    yield site
    site.close()


def change(stack, method, path, body=None):
    answer = stack.api.request(method, path, body)
    assert answer.status in (200, 202, 204), answer
    if answer.status == 202:
        stack.wait_ledger()
    return answer.body and answer.json


def sort(stack, verb, *items, **body):
    named = {"items": [item["subject_id"] for item in items]} if items else {}
    return change(stack, "POST", f"/v1/inbox/{verb}", body | named)


def undo(stack, receipt):
    change(stack, "POST", f"/v1/changes/{receipt['correlation_id']}/undo")


def feed_events(stack, feed):
    return stack.sql("select count(*) from events where subject_id = %s or payload ->> 'feed_id' = %s",
                     feed.id, feed.id)[0][0]


def saves(stack, feed):
    return sorted(row.url for row in stack.sql(
        "select payload ->> 'url' as url from events where event_type = 'link.added' and payload ->> 'url' like %s",
        feed.link("%")))


def wait_saved(stack, feed, name):
    return wait_for(lambda: (item := feed.listed(stack).get(name)) and item["in_library"] and item)


def test_a_backlog_waits_and_what_is_new_is_saved_once_in_its_own_trace(stack, site):
    feed = Feed(site, *(f"old-{number}" for number in range(12)))
    shown = feed.subscribe(stack, tags=["moss"], save=True)
    assert (shown["title"], shown["status"], shown["waiting"]) == ("Moss News", "ok", 10)
    assert list(feed.listed(stack, "earlier")) == ["old-1", "old-0"]

    before = feed_events(stack, feed)
    assert feed.refresh(stack)["found"] == 0
    assert {"If-None-Match", "If-Modified-Since"} <= set(site.hits(feed.path)[-1].headers)
    for item in feed.items:
        item["guid"] += "-migrated"
    assert feed.refresh(stack)["found"] == 0
    assert feed_events(stack, feed) == before

    feed.publish("new", "newer")
    assert feed.refresh(stack)["found"] == 2
    item = wait_saved(stack, feed, "new")
    wait_saved(stack, feed, "newer")
    wait_for(lambda: not stack.sql("select from feed_items where to_save"))
    assert stack.wait_link(item["link_id"], "fetched")["tags"] == ["moss"]
    assert saves(stack, feed) == [feed.link("new"), feed.link("newer")]
    assert not site.hits(feed.folder + "old-11")
    trace = stack.api.get(f"/v1/trace/{item['link_id']}").text
    assert "feed_item.found" in trace and "newer" not in trace and "feed.subscribed" not in trace
    assert len(stack.sql("select distinct correlation_id from events where subject_id in (%s, %s)",
                         item["subject_id"], item["link_id"])) == 1

    timeline = {event["event_type"] for event in stack.api.get("/v1/events?brief=true&limit=500").json["items"]}
    assert "feed.subscribed" in timeline and not timeline & {"feed_item.found", "feed_item.saved", "feed.polled"}


def test_the_inbox_is_sorted_and_each_step_undone(stack, site):
    feed = Feed(site, "a", "b", "c")
    feed.subscribe(stack, tags=["moss"])
    c, b, a = feed.listed(stack).values()
    first = stack.api.get("/v1/inbox", params={"feed": feed.id, "limit": 2}).json
    rest = stack.api.get("/v1/inbox", params={"feed": feed.id, "cursor": first["next"]}).json
    assert (first["items"] + rest["items"], first["total"]) == ([c, b, a], 3)

    saved = sort(stack, "save", a, tags=["later"])
    assert sort(stack, "save", a) == sort(stack, "dismiss", a) == {"items": 0, "correlation_id": None}
    assert stack.api.get(f"/v1/links/{a['link_id']}").json["tags"] == ["moss", "later"]
    assert "feed_item.found" in stack.api.get(f"/v1/trace/{a['link_id']}").text
    undo(stack, saved)
    assert feed.listed(stack)["a"] == a

    feed.publish("d")
    feed.refresh(stack)
    dismissed = sort(stack, "dismiss", all=True, feed=feed.id, as_of=first["as_of"])
    assert (dismissed["items"], list(feed.listed(stack, "waiting"))) == (3, ["d"])
    sort(stack, "restore", b)
    sort(stack, "save", c)
    undo(stack, dismissed)
    assert list(feed.listed(stack, "waiting")) == ["d", "b", "a"]

    gone = change(stack, "DELETE", f"/v1/feeds/{feed.id}")
    assert feed.id not in stack.api.get("/v1/inbox").text + stack.api.get("/v1/feeds").text
    undo(stack, gone)
    change(stack, "DELETE", f"/v1/feeds/{feed.id}")
    feed.publish("e")
    assert feed.subscribe(stack, save=True)["waiting"] == 4
    undo(stack, change(stack, "PATCH", f"/v1/feeds/{feed.id}", {"title": "Mine", "save": False}))
    change(stack, "PATCH", f"/v1/feeds/{feed.id}", {"tags": ["fern"]})
    assert [feed.get(stack)[key] for key in ("title", "save", "tags")] == ["Moss News", True, ["fern"]]


def test_a_feeds_tags_are_added_to_and_follow_a_rename(stack, site):
    feed = Feed(site, "a")
    feed.subscribe(stack, tags=["peat", "turf"], save=True)
    change(stack, "POST", "/v1/feeds", {"url": feed.url, "tags": ["Peat", "heath"]})
    assert feed.get(stack)["tags"] == ["peat", "turf", "heath"]
    stack.save(feed.link("tagged"), skip_fetch=True, tags=["peat", "turf"])
    change(stack, "POST", "/v1/tags/rename", {"from": "turf", "to": "Sod"})
    merged = change(stack, "POST", "/v1/tags/rename", {"from": "peat", "to": "Sod"})
    assert feed.get(stack)["tags"] == ["Sod", "heath"]

    sort(stack, "save", feed.listed(stack)["a"])
    feed.publish("b")
    feed.refresh(stack)
    for item in feed.listed(stack).values():
        assert stack.wait_link(item["link_id"], "fetched")["tags"] == ["Sod", "heath"]
    undo(stack, merged)
    assert feed.get(stack)["tags"] == ["peat", "Sod", "heath"]
    change(stack, "PATCH", f"/v1/feeds/{feed.id}", {"tags": ["turf"]})
    assert feed.get(stack)["tags"] == ["turf"]


def test_saving_all_leaves_the_trash_alone(stack, site):
    feed = Feed(site)
    feed.subscribe(stack, save=True)
    link = stack.save(feed.link("trashed"), skip_fetch=True)
    change(stack, "DELETE", f"/v1/links/{link}")
    feed.publish("trashed")
    feed.refresh(stack)
    assert not wait_for(lambda: feed.listed(stack, "dismissed"))["trashed"]["in_library"]


def test_bad_requests_change_nothing(stack, site):
    feed = Feed(site, "a")
    feed.subscribe(stack)
    item = feed.listed(stack)["a"]["subject_id"]
    for path, body, status in [
        ("feeds", {}, 400), ("feeds", {"url": "not an address"}, 400), ("feeds", {"url": feed.url, "tags": "x"}, 400),
        ("feeds", {"url": feed.url, "address": "x"}, 400), ("inbox/save", {}, 400), ("inbox/save", {"items": [1]}, 400),
        ("inbox/dismiss", {"all": True, "feed": 1}, 400), ("inbox/dismiss", {"all": True, "feed": "feed:0"}, 404),
        ("inbox/dismiss", {"items": [item, "item:0"]}, 404), ("feeds/feed:0/refresh", None, 404),
    ]:
        assert stack.api.post(f"/v1/{path}", body).status == status, (path, body)
    assert feed.get(stack)["waiting"] == 1


def test_a_page_leads_to_its_feed_and_a_feed_moves_only_for_good(stack, site):
    feed = Feed(site, "a")
    page = f'<!doctype html><title>Moss</title><link rel="alternate" type="application/rss+xml" href="{feed.path}">'
    assert feed.subscribe(stack, site.add(feed.folder, page))["url"] == feed.url
    for url in feed.url, site.url(feed.folder):
        assert stack.api.post("/v1/feeds", {"url": url}).json["subject_id"] == feed.id
    assert "you follow already" in Feed(site).subscribe(stack, site.add(feed.folder + "about", page))["problem"]
    plain = site.add("/plain", "<!doctype html><title>Plain</title>")
    assert "no feed" in Feed(site).subscribe(stack, plain)["problem"]

    moved = site.add(feed.folder + "moved.xml", feed.answer)
    for status, url in (302, feed.url), (301, moved):
        site.add(feed.path, status=status, headers={"Location": moved})
        assert feed.refresh(stack)["url"] == url
    assert list(feed.listed(stack)) == ["a"]


def test_a_failing_feed_says_why_once_and_a_pause_is_kept(stack, make_site):
    site = make_site("127.0.0.2")
    feed = Feed(site, "a")
    feed.subscribe(stack)
    before = feed_events(stack, feed)
    feed.refusal = Reply("Oops", 500)
    assert feed.refresh(stack)["problem"] == feed.refresh(stack)["problem"] == "the site has a fault (HTTP 500)"
    assert feed_events(stack, feed) == before + 1
    assert re.search(r"^Feed .*, FAILING since .*: the site has a fault", stack.cli("status").stdout, re.M)
    feed.refusal = Reply("<!doctype html><title>Back soon</title>")
    assert "a page in place of the feed" in feed.refresh(stack)["problem"]
    feed.refusal = None
    mended = feed.refresh(stack)
    assert mended["status"] == "ok"
    assert mended["subject_id"] not in str(stack.api.get("/v1/status").json["failing_feeds"])

    feed.refusal = Reply("", 429, {"Retry-After": "7200"})
    assert feed.refresh(stack)["retry_at"]
    asked = len(site.requests)
    assert (feed.refresh(stack)["status"], len(site.requests)) == ("failing", asked)

    outside = make_site("127.0.1.1")
    assert "LIFESTREAM_FETCH_ALLOW" in Feed(outside).subscribe(stack)["problem"]
    assert not outside.requests


def test_an_address_is_a_secret(stack, site):
    feed = Feed(site, "a")
    old = site.add(feed.folder + "old", status=308, headers={"Location": feed.path + "?key=hush-key"})
    shown = feed.subscribe(stack, old.replace("//", "//me:hush-word@"))
    assert shown["url"] == feed.url.replace("//", "//me:hush-word@") + "?key=hush-key"
    feed.refresh(stack)
    assert site.requests[-1].headers["Authorization"]
    token = stack.api.post("/v1/tokens", {"name": "reader", "scope": "read"}).json["token"]
    for path in "feeds", "inbox", "events?limit=100", f"trace/{feed.id}", f"subjects/{feed.id}":
        answer = stack.api.get(f"/v1/{path}", token=token)
        assert answer.status == 200 and "hush" not in answer.text
    assert "hush" not in stack.log
    full = stack.api.post("/v1/tokens", {"name": "writer", "scope": "full"}).json["token"]
    event = {"event_type": "feed.subscribed", "subject_id": feed.id, "payload": {"address": feed.url}}
    assert stack.api.post("/v1/events", event, token=full).status == 403


def forget(stack, subject_id):
    assert stack.api.post("/v1/forget", {"subject_id": subject_id}).status in (200, 202)
    wait_for(lambda: not stack.sql("select from subjects where subject_id = %s", subject_id))
    stack.wait_ledger()
    wait_for(lambda: not stack.sql("select from forgetting"))


def test_a_forgotten_link_never_returns_and_a_forgotten_feed_leaves_its_links(stack, site):
    feed = Feed(site, "kept", "regretted", "unread")
    feed.subscribe(stack)
    _, regretted, kept = feed.listed(stack).values()
    sort(stack, "save", regretted, kept)
    stack.wait_link(regretted["link_id"], "fetched")
    forget(stack, regretted["link_id"])
    assert not stack.sql("select id from events where position('regretted' in raw) > 0")
    feed.items[1]["guid"] = "another"
    assert feed.refresh(stack)["found"] == 0

    forget(stack, feed.id)
    assert not stack.sql("select from feed_items where feed_id = %s", feed.id)
    assert stack.api.get(f"/v1/links/{kept['link_id']}").status == 200
    assert "web.feed_item" not in stack.api.get("/v1/events?brief=true").text
    feed.subscribe(stack)
    assert list(feed.listed(stack)) == ["unread", "kept"]


@contextlib.contextmanager
def second_fetcher(stack):
    with subprocess.Popen([BIN / "lifestream-fetcher"], env=clean_environment(stack.env | stack.settings)) as process:
        try:
            yield
        finally:
            process.kill()


def test_crashes_a_second_fetcher_and_a_recovery_repeat_nothing(make_stack, site):
    settings = SETTINGS | {"LIFESTREAM_FEED_INTERVAL": "1"}
    stack = make_stack(settings, WITHOUT)
    feed, forgotten = Feed(site, "old"), Feed(site, "kept")
    feed.subscribe(stack, save=True)
    forgotten.subscribe(stack)
    kept = forgotten.listed(stack)["kept"]
    sort(stack, "save", kept)
    older = wait_for(lambda: (answer := stack.api.get("/v1/backup")).status == 200 and answer.body)
    forget(stack, forgotten.id)
    with second_fetcher(stack):
        for name in "fetcher", "materializer", "postgres":
            feed.publish(name)
            asked = len(site.hits(feed.path))
            wait_for(lambda: len(site.hits(feed.path)) > asked, timeout=90)
            stack.kill(name)
            wait_for(lambda: feed.link(name) in stack.api.get("/v1/links").text, timeout=90)
    expected = sorted(map(feed.link, ("fetcher", "materializer", "postgres")))
    assert saves(stack, feed) == expected

    backup = wait_for(lambda: (answer := stack.api.get("/v1/backup")).status == 200 and answer.body)
    stack.stop()
    other = make_stack(settings, WITHOUT)
    for file in backup, older:
        wait_for(lambda: other.api.post("/v1/recover?confirm=true", body=iter([file])).status == 200)
    feed.publish("later")
    wait_saved(other, feed, "later")
    assert saves(other, feed) == sorted([*expected, feed.link("later")])
    assert other.api.get(f"/v1/links/{kept['link_id']}").status == 200
    assert [shown["subject_id"] for shown in other.api.get("/v1/feeds").json["items"]] == [feed.id]
    other.cli("rebuild", "--check")
