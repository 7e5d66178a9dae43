"""The timeline, the live tail and traces."""
import http.client
import json
import subprocess
import uuid

import pytest

from harness import BIN, clean_environment, wait_for


@pytest.fixture(scope="module")
def log(make_module_stack):
    return make_module_stack(without=["fetcher"])


def emit(stack, event_type, subject_id, **fields):
    answer = stack.api.post("/v1/events", {"event_type": event_type, "subject_id": subject_id, **fields})
    return stack.stored(answer).json["event_id"]


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


class Listener:
    def __init__(self, stack, query="", last=None, token=None):
        self.connection = http.client.HTTPConnection(stack.api.address, timeout=20)
        headers = {"Authorization": f"Bearer {token or stack.token}"} | ({"Last-Event-ID": last} if last else {})
        self.connection.request("GET", f"/v1/tail{query}", headers=headers)
        self.answer = self.connection.getresponse()
        assert (self.answer.status, self.answer.headers["Content-Type"]) == (200, "text/event-stream")
        self.greeting = self.block()

    def block(self):
        fields = {}
        while line := self.answer.readline().decode().rstrip("\n"):
            name, _, value = line.partition(": ")
            fields[name] = value
        return fields

    def event(self):
        while "data" not in (fields := self.block()):
            assert fields, "the stream ended"
        assert fields["id"] == json.loads(fields["data"])["id"]
        return fields["id"]


def test_emit_and_timeline(log):
    events = [{"event_type": f"walk.{kind}", "subject_id": f"walk:{n % 2}", "source": source,
               "occurred_at": f"2020-05-0{n}T12:00:00Z", "payload": {"n": n}}
              for n, kind, source in [(1, "begun", "watch"), (2, "begun", "phone"), (3, "ended", "watch")]]
    assert len(lines(log.cli("emit", "--json", input="\n".join(map(json.dumps, events))))) == 3

    def numbers(*args):
        return [event["payload"]["n"] for event in lines(log.cli("timeline", "--json", *args))]

    assert numbers("walk") == [3, 2, 1]
    assert numbers("walk:1") == numbers("--source", "watch") == [3, 1]
    assert numbers("--type", "walk.begun") == numbers("walk", "--until", "2020-05-03T00:00Z") == [2, 1]
    assert numbers("walk", "--since", "3 days ago") == []
    assert "n: 3" in log.cli("timeline", "walk", "--limit=1").stdout
    assert "not a time" in log.cli("timeline", "--since", "soon", status=1).stderr
    assert "subject_id" in log.cli("emit", input='{"event_type": "a.b"}', status=1).stderr
    assert log.api.get("/v1/subjects/walk:1").json["events"] == 2


@pytest.mark.parametrize("condition, index", [
    ("subject = 'link' and subject_id = 'a'", "events_subject_idx"),
    ("event_type = 'a'", "events_type_idx"), ("source = 'a'", "events_source_idx")])
def test_the_seeds_queries_have_their_indexes(log, condition, index):
    plan = log.sql(f"set enable_seqscan = off; set enable_sort = off;"
                   f" explain select * from events where {condition} order by occurred_at desc")
    assert index in plan[0][0]


def test_the_tail_follows_filters_and_resumes(log):
    everything, doors = Listener(log), Listener(log, "?event_type=door.opened")
    first = emit(log, "window.opened", "window:1")
    second = emit(log, "door.opened", "door:1")
    assert (everything.event(), everything.event(), doors.event()) == (first, second, second)

    missed = [receipt["event_id"] for receipt in log.api.post(
        "/v1/events", [{"event_type": "door.opened", "subject_id": "door:1"}] * 250).json["items"]]
    resumed = Listener(log, last=second)
    assert [resumed.event() for _ in missed] == missed
    assert Listener(log, last=everything.greeting["id"]).event() == first
    assert Listener(log, last=str(uuid.uuid4())).greeting["event"] == "lost"


def test_the_tail_skips_nothing_among_large_events(log):
    listener = Listener(log)
    events = [{"event_type": "door.opened", "subject_id": "door:1", "payload": {"creak": "e" * size}}
              for size in [300_000, 1, 100_000, 1] * 5]
    sent = [receipt["event_id"] for receipt in log.api.post("/v1/events", events).json["items"]]
    assert [listener.event() for _ in sent] == sent


def test_a_revoked_token_loses_its_tail(log):
    token = log.api.post("/v1/tokens", {"name": "listener", "scope": "read"}).json["token"]
    listener = Listener(log, "?subject=none", token=token)
    log.cli("token", "revoke", "listener")
    assert listener.answer.read().strip(b":\n") == b""


def test_the_tail_command_rides_out_a_restart(quiet):
    first = emit(quiet, "bell.rang", "bell:1")
    with subprocess.Popen([BIN / "lifestream", "tail", "--json", "--all", "--count=2", "--data", quiet.data],
                          env=clean_environment(), stdout=subprocess.PIPE) as tail:
        try:
            assert json.loads(tail.stdout.readline())["id"] == first
            quiet.restart()
            second = emit(quiet, "bell.rang", "bell:1")
            assert json.loads(tail.communicate(timeout=20)[0])["id"] == second
        finally:
            tail.kill()


def test_trace(stack, site):
    url = site.url("/missing")
    subject_id = stack.save(url)
    stack.wait_link(subject_id, "error")
    root, = stack.api.get(f"/v1/trace/{subject_id}").json["roots"]
    fetched, = root["children"]
    assert (root["summary"], root["failure"], fetched["event_type"]) == (url, None, "content.fetched")
    assert "404" in fetched["failure"] and fetched["elapsed_ms"] > 0

    outside = emit(stack, "mail.sent", "mail:1", causation_id=fetched["id"], source="agent:mailer")
    drawn = stack.cli("trace", url).stdout
    assert [line.split("  +")[0] for line in drawn.splitlines()[1:]] == ["└─ content.fetched", "   └─ mail.sent"]
    assert "✗" in drawn
    assert {stack.cli("trace", name).stdout for name in (subject_id, root["id"], outside, "mail:1")} == {drawn}
    assert "there is no" in stack.cli("trace", str(uuid.uuid4()), status=1).stderr


def test_a_ring_of_causes_can_be_traced(log):
    a, b = str(uuid.uuid4()), str(uuid.uuid4())
    emit(log, "ring.made", "ring:1", id=a, causation_id=b)
    emit(log, "ring.made", "ring:1", id=b, causation_id=a)
    root, = wait_for(lambda: log.api.get(f"/v1/trace/{a}").json["roots"])
    assert len(root["children"]) == 1
