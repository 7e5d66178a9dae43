"""Whatever is on the stream ends in the ledger or among the dead letters, once."""
import json
import os
import subprocess
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import BIN, run_cli, wait_for


@pytest.fixture(scope="module")
def log(make_module_stack):
    return make_module_stack(without=["fetcher"])


def encode(**event):
    return run_cli("encode", input=json.dumps(event).encode()).stdout


def link_added(url, **fields):
    return encode(event_type="link.added", payload={"url": url}, **fields)


def test_garbage_is_a_dead_letter_and_holds_nothing_up(log):
    good = link_added("https://example.com/garbage")
    garbage = [("life.live.link.added", b"\xff\xfe not protobuf"), ("life.live.content.fetched", b""),
               ("life.bulk.link.added", good.replace(b"garbage", b"garbag\xff")),
               ("life.live.link.added", good.replace(b"https:", b"httpx:")), ("life.stray", b"{}")]
    with log.nats() as nats:
        for subject, body in garbage * 2:
            nats.publish(subject, body)
        assert log.api.post("/v1/links", {"url": "https://example.com/next"}).status == 201
        wait_for(lambda: not any(log.api.get("/v1/status").json["stream"]["lag"].values()))

    rows = log.sql("select nats_subject, raw, reason from dead_letters")
    assert sorted((row.nats_subject, bytes(row.raw)) for row in rows) == sorted(garbage)
    assert any("UTF-8" in row.reason for row in rows)
    assert len(log.api.get("/v1/dead-letters").json["items"]) == 5
    assert "5 dead letters" in log.cli("status").stdout


def test_an_event_that_postgresql_refuses_spares_its_batch(quiet):
    quiet.sql("alter table links add check (title <> 'refused')")
    events = [{"event_type": "link.added", "payload": {"url": f"https://example.com/{n}", "title": title}}
              for n, title in enumerate(["fine"] * 5 + ["refused"] + ["fine"] * 5)]
    assert quiet.api.post("/v1/events", events).status == 500
    assert quiet.sql("select count(*) from links")[0].count == 10
    assert "check constraint" in quiet.sql("select reason from dead_letters")[0].reason


def test_the_ledger_deduplicates_and_keeps_unknown_fields(log):
    event_id = str(uuid.uuid4())
    body = link_added("https://example.com/twice", id=event_id.upper()) + b"\xfa\x03\x02hi"
    with log.nats() as nats:
        for _ in range(3):
            nats.publish("life.live.link.added", body)
    log.save("https://example.com/after-twice")
    assert [bytes(row.raw) for row in log.sql("select raw from events where id = %s", event_id)] == [body]


def test_a_bare_envelope_gets_the_streams_time(log):
    def field(number, text):
        return bytes([number << 3 | 2, len(text)]) + text

    event_id = str(uuid.uuid4())
    envelope = field(1, event_id.encode()) + field(2, b"link.added") + field(4, b"link:wrong")
    with log.nats() as nats:
        nats.publish("life.live.link.added", field(1, envelope) + field(2, b"https://example.com/article"))
    row, = wait_for(lambda: log.sql("select *, now() - received_at as age from events where id = %s", event_id))
    assert (row.subject_id, row.occurred_at) == ("link:632538290468e7a3", row.received_at)
    assert 0 <= row.age.total_seconds() < 60


def test_a_version_too_new_is_stored_but_not_applied(log):
    event = {"event_type": "link.added", "schema_version": 2, "subject_id": "link:00000000000000ff",
             "payload": {"url": {"new": "shape"}}}
    assert log.api.post("/v1/events", event).status == 201
    assert log.api.get("/v1/links/link:00000000000000ff").status == 404
    assert log.api.get("/v1/events?subject_id=link:00000000000000ff").json["items"][0]["payload"] == event["payload"]
    assert "1 events are stored but not applied" in log.cli("status").stdout


def test_a_deleted_consumer_comes_back(log):
    with log.nats() as nats:
        def created():
            return nats.jetstream("CONSUMER.INFO.LIFESTREAM.materializer-live").get("created")

        first = created()
        # The server may answer with an error although the consumer is gone, if it was just writing its files.
        nats.jetstream("CONSUMER.DELETE.LIFESTREAM.materializer-live")
        log.wait_link(log.save("https://example.com/consumer"), "new")
        assert wait_for(created, "the consumer") != first


def test_a_restarted_database_is_waited_for(quiet):
    quiet.kill("postgres")
    quiet.wait_link(quiet.save("https://example.com/outage"), "new")
    assert quiet.sql("select * from dead_letters") == []


def test_a_newer_schema_is_refused(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    stack.sql("insert into migrations (version) values (999)")
    refused = subprocess.run([BIN / "lifestream-materializer"], env=os.environ | stack.env, capture_output=True,
                             text=True, timeout=30)
    assert refused.returncode == 2 and "upgrade lifestream" in refused.stderr


def test_consumers_may_come_and_go(quiet):
    """The server lists one that is being deleted as null. The materializer reads the list once a second."""
    def churn(until):
        with quiet.nats() as nats:
            while time.monotonic() < until:
                made = nats.jetstream("CONSUMER.CREATE.LIFESTREAM", stream_name="LIFESTREAM",
                                      config={"ack_policy": "none", "mem_storage": True})
                nats.jetstream(f"CONSUMER.DELETE.LIFESTREAM.{made['name']}")

    materializer = quiet.pid("materializer")
    with ThreadPoolExecutor() as pool:
        list(pool.map(churn, [time.monotonic() + 5] * 6))
    assert quiet.pid("materializer") == materializer


@pytest.mark.parametrize("value", ["", " ", "yesterday"])
def test_a_recovery_header_without_a_time(log, value):
    url = f"https://example.com/recovered/{len(value)}"
    with log.nats() as nats:
        nats.publish("life.live.link.added", link_added(url), {"Lifestream-Recovered": value})
    wait_for(lambda: log.sql("select from links where url = %s", url), "the link")
