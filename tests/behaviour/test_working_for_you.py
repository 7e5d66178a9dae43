"""A feed, a rule, a webhook and an assistant together, while everything is killed again and again."""
import contextlib
import threading
from collections import Counter

import psutil

from harness import Reply, wait_for
from mock_feed import Feed
from receivers import Receiver

ARTICLE = "<title>Damp walls</title><p>Liverworts grow on the north side, where the stone stays damp all year."
STEPS = ["feed_item.found", "link.added", "content.fetched", "link.edited", "webhook.delivered"]


def kill_everything(stack):
    """`up` is frozen first, so that it starts nothing in between."""
    up = psutil.Process(stack.process.pid)
    up.suspend()
    family = up.children(recursive=True)
    for process in *family, up:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    stack.stop()
    wait_for(lambda: not any(map(psutil.Process.is_running, family)), "all to be gone")
    stack.start()


def hits(stack, query):
    call = {"name": "search", "arguments": {"query": query}}
    answer = stack.api.post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
    lines = answer.json["result"]["content"][0]["text"].splitlines() if answer.status == 200 else []
    return [line for line in lines if line.startswith("link:")]


def test_an_item_is_saved_tagged_announced_and_found_once_as_one_trace(make_stack, site):
    stack = make_stack({"LIFESTREAM_FETCH_HOST_GAP_MS": "0", "LIFESTREAM_FEED_INTERVAL": "1"}, automator=True)
    stack.stored(stack.api.post("/v1/rules", {"q": "liverworts", "changes": {"add_tags": ["garden"]}}))
    receiver = Receiver(stack, site, 503, event_types=["link.edited"], q="#garden")
    feed = Feed(site, "old")
    feed.subscribe(stack, save=True)

    page_may_load, taken = threading.Event(), []
    site.add(feed.folder + "walls", lambda request: page_may_load.wait(100) and Reply(ARTICLE))
    feed.items.insert(0, {"guid": "walls", "link": feed.link("walls"), "title": "Damp walls"})
    wait_for(lambda: site.hits(feed.folder + "walls"), "the fetch to begin")
    kill_everything(stack)

    page_may_load.set()
    wait_for(lambda: receiver.requests, "the first attempt to announce it", timeout=60)
    kill_everything(stack)

    receiver.status = lambda request: taken.append(request) or 204
    wait_for(lambda: stack.sql("select from events where event_type = 'webhook.delivered'"), timeout=60)
    kill_everything(stack)

    polls = len(site.hits(feed.path))
    feed.refresh(stack)
    receiver.drained()
    (link,) = stack.api.get("/v1/links").json["items"]
    (announcement,) = taken
    assert len(site.hits(feed.path)) > polls
    assert receiver.is_signed(announcement) and announcement.json["data"]["link"]["url"] == feed.link("walls")
    (hit,) = wait_for(lambda: hits(stack, "liverwort on a wall #garden"), "the assistant to find it")
    assert hit.startswith(link["subject_id"])

    trace = stack.sql("select id::text, causation_id::text, event_type from events where correlation_id = %s",
                      announcement.json["data"]["correlation_id"])
    counts = Counter(event.event_type for event in trace)
    assert [counts[step] for step in STEPS] == [1] * len(STEPS)
    steps = [event for step in STEPS for event in trace if event.event_type == step]
    assert [event.causation_id for event in steps[1:]] == [event.id for event in steps[:-1]]
    drawn = stack.cli("trace", link["subject_id"]).stdout
    assert "by the rule “liverworts”" in drawn and "Sent to" in drawn
