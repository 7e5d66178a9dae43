"""What holds for any kind of subject, task or type of event that a release adds."""
import contextlib
import json
import os
import subprocess
from pathlib import Path

import pytest

from harness import wait_for
from harness.programs import BIN, clean_environment
from harness.tables import state
from library import add, emit

SAMPLES = Path(os.environ.get("LIFESTREAM_TEST_BUILD", BIN)) / "tests/sample-task"
NO_AGENTS = ["fetcher", "enricher"]


@contextlib.contextmanager
def running(stack, program):
    process = subprocess.Popen([SAMPLES / program], env=clean_environment(stack.env))
    try:
        yield
    finally:
        process.terminate()
        assert process.wait() == 0


@pytest.mark.skipif(not SAMPLES.exists(), reason="the sample task is not installed; set LIFESTREAM_TEST_BUILD")
def test_a_task_is_a_row_and_a_handler(make_stack):
    stack = make_stack(without=NO_AGENTS)
    stack.restart(without=["materializer", *NO_AGENTS])
    with running(stack, "materializer"), running(stack, "reminder"):
        wait_for(lambda: stack.sql("select in_step()") == [(True,)])
        emit(stack, "item.created", "todo:milk", title="Milk")
        wait_for(lambda: stack.sql("select 1 from todos where title like 'Milk!!!%%'"))
        story = stack.sql("select event_type, subject_id, causation_id from events order by position")
        assert [event.event_type for event in story[:5]] == [
            "item.created", "work.deferred", "item.completed", "item.completed", "item.updated"]
        assert {event.event_type for event in story[5:]} == {"item.updated"}
        assert {event.subject_id for event in story[2:4]} == {"agent:reminder:first", "agent:reminder:second"}
        assert len({event.causation_id for event in story[1:]}) == 1
        assert stack.api.get("/v1/status").json["database"]["work"] == []
        stack.cli("rebuild", "--check")


def encoded_as_undeclared(stack, event_type, subject_id, payload):
    """The bytes that a release which did not know the type made of it."""
    unknown = event_type.replace(".", "_")
    event = {"event_type": unknown, "subject": "link", "subject_id": subject_id, "payload": payload}
    return stack.cli("encode", input=json.dumps(event).encode()).stdout.replace(unknown.encode(), event_type.encode())


def test_events_from_before_their_type_was_declared(make_stack, tmp_path):
    stack, blank = make_stack(without=NO_AGENTS), make_stack(without=NO_AGENTS)
    link = add(stack, "https://example.com/")
    payloads = [(link, {"progress": 0.25, "device": "kobo"}), (link, {"progress": "page 3"}), (link, {"percent": 80}),
                ("book:1", {"progress": 0.5})]
    with stack.nats() as nats:
        for subject_id, payload in payloads:
            message = encoded_as_undeclared(stack, "link.progressed", subject_id, payload)
            nats.publish("life.live.link.progressed", message)
    wait_for(lambda: len(stack.sql("select from events where event_type = 'link.progressed'")) == len(payloads))
    stack.cli("backup", tmp_path / "log")
    blank.cli("recover", tmp_path / "log")

    for each in stack, blank:
        assert each.api.get(f"/v1/links/{link}").json["progress"] == 0.25
        listed = each.api.get("/v1/events?event_type=link.progressed").json["items"]
        assert sorted(json.dumps(event["payload"], sort_keys=True) for event in listed) == sorted(
            json.dumps(payload, sort_keys=True) for _, payload in payloads)
        assert not each.sql("select from dead_letters")
        each.cli("rebuild", "--check")


def test_an_edit_does_not_read_the_page(make_stack):
    stack = make_stack(without=NO_AGENTS)
    link = add(stack, "https://example.com/", text="moss " * 5000)
    stack.api.patch(f"/v1/links/{link}", {"add_tags": ["green"]})
    assert stack.sql("select length(text_content) from link_content") == [(25000,)]
    assert stack.api.get("/v1/links?q=moss+%23green").json["items"]
    stack.cli("rebuild", "--check")

    stack.sql("update events set raw = '' where event_type = 'content.fetched'")
    entry = stack.api.patch(f"/v1/links/{link}", {"read": True}).json
    assert (entry["read"], entry["status"]) == (True, "fetched")


def test_a_long_series_is_rebuilt_in_steps(make_stack):
    stack = make_stack(without=NO_AGENTS)
    readings = [{"event_type": "reading.recorded", "payload": {"location": location, "celsius": second % 30},
                 "occurred_at": f"2024-01-01T{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}Z"}
                for location, count in (("attic", 3), ("hall", 7000), ("yard", 3)) for second in range(count)]
    for first in range(0, len(readings), 1000):
        stack.api.post("/v1/events", readings[first:first + 1000])
    wait_for(lambda: stack.sql("select count(*) from temperature_readings") == [(len(readings),)])
    before = state(stack)
    steps = [json.loads(line) for line in stack.api.post("/v1/rebuild?check=true").text.splitlines()]
    counts = [0] + [step["events"] for step in steps]
    assert (counts[-1], steps[-1]["different"]) == (len(readings), 0)
    assert max(later - earlier for earlier, later in zip(counts, counts[1:])) <= 2001

    stack.sql("delete from subjects; update temperature_readings set celsius = -1 where celsius = 2;"
              "insert into temperature_readings select subject_id, occurred_at + shift, 1, 1, 1, received_at, event_id"
              "  from temperature_readings, unnest('{-1 day, 1 day}'::interval[]) as shift where celsius = 0")
    stack.cli("rebuild")
    assert state(stack) == before
