"""A change that is answered takes effect, whatever the clocks say."""
import contextlib

import pytest

from harness import wait_for
from harness.clock import CAN_FAKE_CLOCKS, Clock
from harness.faults.outside import ARTICLE
from harness.twins import Twins
from library import emit

pytestmark = pytest.mark.skipif(not CAN_FAKE_CLOCKS, reason="libfaketime is absent, or the programs are sanitized")


def test_after_the_clock_is_put_right(make_stack, site, tmp_path):
    clock = Clock(tmp_path / "clock", 7200)
    stack = make_stack(clock.settings | {"LIFESTREAM_FETCH_RETRY_FIRST": 3600})
    site.add("*", ARTICLE)
    site.add("/busy", "", status=500)
    shared, trashed, forgotten, gone = (stack.save(site.url(f"/{n}"), visibility="public") for n in range(4))
    for link in shared, trashed, forgotten, gone:
        stack.wait_link(link)
    busy = stack.save(site.url("/busy"))
    [(wait,)] = wait_for(lambda: stack.sql("select due_at - now() from work where attempts = 1"))
    assert 3000 < wait.total_seconds() < 5500
    stack.cli("forget", "--yes", gone)
    site.add("/busy", ARTICLE)
    clock.step(0)

    # As if PostgreSQL's clock had been wrong too.
    emit(stack, "work.deferred", busy, "2999-01-01", task="fetch", attempts=2, retry_at="2999-01-02")
    stack.wait_link(busy)
    stack.wait_link(stack.save(site.url("/new")))
    assert stack.api.patch(f"/v1/links/{shared}", {"visibility": "private"}).json["visibility"] == "private"
    stack.restart()
    stack.api.delete(f"/v1/links/{trashed}")
    stack.cli("forget", "--yes", forgotten)
    assert site.url("/") not in stack.api.get("/public").text
    assert stack.api.get(f"/v1/links/{forgotten}").status == 404
    assert stack.wait_link(stack.save(site.url("/3")))["visibility"] == "private"
    stack.cli("rebuild", "--check")


@contextlib.contextmanager
def second_ingest(stack, seconds_fast):
    twins = Twins(stack, seconds_fast, ["ingest"])
    try:
        wait_for(lambda: is_ready(twins.api))
        yield twins.api
    finally:
        twins.end("ingest")


def is_ready(api):
    with contextlib.suppress(OSError):
        return api.get("/readyz").status == 200


def test_between_ingests_whose_clocks_disagree(quiet):
    slow = quiet.api
    with second_ingest(quiet, 300) as fast:
        fast.post("/v1/links", {"url": "https://example.com/", "title": "First", "tags": ["a"]})
        link = quiet.save("https://example.com/", title="Second")
        assert slow.get(f"/v1/links/{link}").json["title"] == "Second"

        slow.post("/v1/tags/rename", {"from": "a", "to": "b"})
        fast.post("/v1/tags/rename", {"from": "b", "to": "c"})
        other = quiet.save("https://example.com/other", tags=["b"])
        assert [slow.get(f"/v1/links/{each}").json["tags"] for each in (link, other)] == [["c"], ["b"]]

        for api, celsius in (fast, 1), (slow, 2):
            api.post("/v1/events", {"event_type": "reading.recorded", "occurred_at": "2020-01-01T00:00:00Z",
                                    "payload": {"location": "hall", "celsius": celsius}})
        assert slow.get("/v1/sensors").json["items"][0]["celsius"] == 2

        with quiet.paused("materializer"):
            for api, title in (fast, "Third"), (slow, "Fourth"):
                assert api.post("/v1/links", {"url": "https://example.com/", "title": title}).status == 202
        quiet.save("https://example.com/last")
        assert slow.get(f"/v1/links/{link}").json["title"] == "Fourth"


def test_a_rule_acts_on_what_follows_it_whatever_the_clocks(make_stack):
    stack = make_stack(without=["fetcher", "enricher", "searcher"], automator=True)
    with second_ingest(stack, 300) as fast:
        before = stack.stored(fast.post("/v1/links", {"url": "https://example.com/before"})).json["subject_id"]
        rule = stack.stored(stack.api.post("/v1/rules", {"q": "site:example.com", "changes": {"pinned": True}}))
        after = stack.save("https://example.com/after")
    wait_for(lambda: stack.api.get(f"/v1/links/{after}").json["pinned"], "the rule to act")
    assert not stack.api.get(f"/v1/links/{before}").json["pinned"]
    stamped = stack.sql("select subject_id from events where subject in ('link', 'rule') order by received_at")
    assert [row.subject_id for row in stamped] == [before, rule.json["subject_id"], after, after]
