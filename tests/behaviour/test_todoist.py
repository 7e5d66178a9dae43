"""The connector against a mock of Todoist."""
import subprocess

import pytest

from harness import BIN, clean_environment, wait_for
from mock_json import ODD_VALUES
from mock_sources import Todoist, ago, reply, report, wait_round

AGENTS = ["fetcher", "enricher"]


@pytest.fixture
def todoist():
    todoist = Todoist()
    yield todoist
    todoist.close()


def wait_todo(stack, id, **expected):
    found = None

    def agrees():
        nonlocal found
        found = stack.sql("select * from todos where subject_id = %s", f"todoist:{id}")
        return found and expected.items() <= found[0]._asdict().items()

    wait_for(agrees, lambda: f"{expected}; the todo is {found}")


def history(stack, id):
    rows = stack.sql("select event_type from events where subject_id = %s order by occurred_at, event_type",
                     f"todoist:{id}")
    return [row.event_type.removeprefix("item.") for row in rows]


def test_a_task_is_followed_through_its_life(make_stack, todoist):
    added = ago(days=400)
    todoist.create("6XR4", "Buy moss", added, labels=["garden"], due={"date": "2027-03-01T09:00:00"})
    stack = make_stack(todoist.settings, AGENTS)
    wait_todo(stack, "6XR4", title="Buy moss", project="Inbox", labels=["garden"], created_at=added,
              due_at="2027-03-01T09:00:00", source="todoist")

    todoist.edit("6XR4", content="Buy <b>苔</b>", labels=[], due=None)
    wait_todo(stack, "6XR4", title="Buy <b>苔</b>", labels=[], due_at=None)
    done = ago()
    todoist.complete("6XR4", done)
    wait_todo(stack, "6XR4", completed_at=done, completions=1)
    todoist.edit("6XR4", checked=False, completed_at=None)
    wait_todo(stack, "6XR4", completed_at=None)
    assert todoist.full_syncs == 1

    todoist.name_project("Garden")
    wait_todo(stack, "6XR4", project="Garden")
    todoist.delete("6XR4")
    wait_todo(stack, "6XR4", deleted=True, title="Buy <b>苔</b>", project="Garden", completions=1)
    assert history(stack, "6XR4") == ["created", "updated", "completed", "reopened", "updated", "deleted"]


def test_odd_values_in_an_answer_fail_no_poll(make_stack, todoist):
    todoist.create("r", "Water \ud83c", ago(days=9), child_order=10**30, duration=ODD_VALUES)
    todoist.complete("r", ago(days=2), next_due="2027-01-01")
    stack = make_stack(todoist.settings, AGENTS)
    wait_todo(stack, "r", title="Water \ufffd", completions=1)


def test_each_occurrence_counts_and_a_postponement_does_not(make_stack, todoist):
    todoist.create("r", "Water", ago(days=90))
    for days in 60, 3, 2:
        todoist.complete("r", ago(days=days), next_due="2027-01-01")
    stack = make_stack(todoist.settings, AGENTS)
    wait_todo(stack, "r", completions=2, completed_at=None, due_at="2027-01-01")

    with todoist.lock:
        todoist.complete("r", ago(seconds=1), next_due="2027-01-02")
        todoist.complete("r", next_due="2027-01-03")
    wait_todo(stack, "r", completions=4, completed_at=None, due_at="2027-01-03")
    todoist.edit("r", due={"date": "2027-01-09", "is_recurring": True})
    wait_todo(stack, "r", completions=4, completed_at=None, due_at="2027-01-09")


def test_what_happened_during_an_outage_is_found(make_stack, todoist):
    for id in "same", "edited", "done", "deleted", "reopened", "recurs":
        todoist.create(id, id, ago(days=200))
    todoist.complete("reopened", ago(days=150))
    stack = make_stack(todoist.settings | {"LIFESTREAM_BACKFILL_DAYS": "365"}, AGENTS)
    wait_todo(stack, "reopened", completions=1)

    stack.stop()
    done = ago(days=20)
    todoist.edit("edited", content="new title")
    todoist.complete("done", done)
    todoist.delete("deleted")
    todoist.edit("reopened", checked=False, completed_at=None)
    todoist.create("brief", "added and done", ago(days=2))
    todoist.complete("brief", ago(days=1))
    for days in 5, 4, 3:
        todoist.complete("recurs", ago(days=days), next_due="2027-02-01")
    stack.start()

    wait_todo(stack, "edited", title="new title")
    wait_todo(stack, "done", completed_at=done, deleted=False, completions=1)
    wait_todo(stack, "deleted", deleted=True, title="deleted")
    wait_todo(stack, "reopened", completed_at=None, completions=1)
    wait_todo(stack, "brief", completions=1)
    wait_todo(stack, "recurs", completed_at=None, completions=3, due_at="2027-02-01")
    assert history(stack, "same") == ["created"]

    stack.cli("forget", "--yes", "todoist:recurs")
    stored = stack.sql("select id from events order by id")
    stack.restart()
    wait_round(stack, "todoist")
    assert stack.sql("select id from events order by id") == stored
    todoist.edit("recurs", content="afresh")
    wait_todo(stack, "recurs", title="afresh", completions=0)


def test_it_obeys_a_rate_limit_and_trusts_no_strange_answer(make_stack, todoist):
    todoist.create("t", "Stays")
    todoist.has_activity_log = False
    stack = make_stack(todoist.settings, AGENTS)
    wait_todo(stack, "t", deleted=False)
    wait_for(lambda: "recurring" in (report(stack, "todoist")["note"] or ""), "the note")

    def wait_reason(words):
        wait_for(lambda: words in (report(stack, "todoist")["waiting"] or ""), words)

    todoist.failure = reply({"full_sync": True, "sync_token": "x", "results": []})
    wait_reason("not Todoist's")
    todoist.failure = reply({"error": todoist.token, "error_extra": {"retry_after": 3}}, 429)
    wait_reason("HTTP 429")
    refused = len(todoist.requests)
    todoist.failure = None
    wait_for(lambda: report(stack, "todoist")["waiting"] is None, "the limit to pass")
    assert todoist.requests[refused].time - todoist.requests[refused - 1].time >= 3
    assert history(stack, "t") == ["created"] and todoist.token not in stack.log


@pytest.mark.parametrize("token, status, says", [(Todoist.token, 0, "todoist: 1 open task"),
                                                 ("hunter2", 1, "check LIFESTREAM_TODOIST_TOKEN")])
def test_check(todoist, token, status, says):
    todoist.create("t", "Open")
    done = subprocess.run([BIN / "lifestream-connector", "--check"], capture_output=True, text=True,
                          env=clean_environment(todoist.settings | {"LIFESTREAM_TODOIST_TOKEN": token}))
    assert done.returncode == status and says in done.stdout and "hunter2" not in done.stdout + done.stderr
