"""Either copy of the log restores the other; backups; rebuilding; forgetting."""
import json
import random
import shutil
import subprocess
import uuid

import pytest

from harness import Reply, run_cli, wait_for
from harness.tables import in_step, ledger_ids, state, stream_ids

ARTICLE = "<title>Moss</title><article>" + "<p>Moss grows slowly on the north walls of old houses.</p>" * 9


@pytest.fixture
def model(make_site):
    answer = {"choices": [{"message": {"content": '{"tags": ["moss"]}'}, "finish_reason": "stop"}]}
    mock = make_site("127.0.0.9")
    mock.add("*", lambda request: Reply(json.dumps(answer), headers={"Content-Type": "application/json"}))
    return mock


@pytest.fixture
def make_home(make_stack, model):
    return lambda: make_stack({"LIFESTREAM_LLM_URL": model.url("/v1"), "LIFESTREAM_LLM_MODEL": "m",
                               "LIFESTREAM_FETCH_HOST_GAP_MS": 0})


def save_pages(stack, site, names):
    ids = [stack.save(site.add(f"/{name}", f"{ARTICLE}<p>This page is the one called {name}.</p>"), tags=["mine"])
           for name in names]
    wait_for(lambda: not stack.sql("select 1 from work"))
    return ids


@pytest.fixture
def home(make_home, site):
    """A finished library, with something of every kind."""
    stack = make_home()
    first, *_ = save_pages(stack, site, "abc")
    stack.api.post("/v1/events", [
        {"event_type": "reading.recorded", "payload": {"location": "hall", "celsius": 20}},
        {"event_type": "item.created", "payload": {"external_id": "1", "title": "Water"}},
        {"event_type": "annotation.added", "payload": {"link_subject_id": first, "note": "a remark"}},
        {"event_type": "tag.renamed", "payload": {"from": "mine", "to": "ours"}}])
    stack.phone = stack.api.post("/v1/tokens", {"name": "phone", "scope": "full"}).json["token"]
    stack.wait_ledger()
    return stack


def assert_whole(stack, site, model, before):
    """Both copies hold all that they held and a new save, and nothing was done twice."""
    wait_for(lambda: in_step(stack) and set(before["ids"]) <= set(ledger_ids(stack)))
    assert state(stack) == before["state"]
    save_pages(stack, site, ["new"])
    wait_for(lambda: stream_ids(stack) == ledger_ids(stack), "the copies to agree")
    assert (len(site.requests), len(model.requests)) == (before["calls"][0] + 1, before["calls"][1] + 1)
    assert stack.api.get("/v1/links", token=before["token"]).status == 200
    stack.cli("rebuild", "--check")


def snapshot(stack, site, model):
    return {"ids": ledger_ids(stack), "state": state(stack), "token": stack.phone,
            "calls": (len(site.requests), len(model.requests))}


def blocks(stack):
    return sorted(stack.data.glob("nats/**/LIFESTREAM/msgs/*.blk"))


def test_a_lost_database_refills(home, site, model):
    before = snapshot(home, site, model)
    home.stop()
    shutil.rmtree(home.data / "postgres")
    assert_whole(home.start(), site, model, before)


def test_a_schema_dropped_while_running_refills(home, site, model):
    before = snapshot(home, site, model)
    home.sql("drop schema lifestream cascade")
    assert_whole(home, site, model, before)


def test_an_older_database_catches_up_without_repeating_work(home, site, model, tmp_path):
    home.restart(without=["fetcher"])
    home.save(site.add("/pending", ARTICLE))
    home.stop()
    subprocess.run(["cp", "-a", home.data / "postgres", tmp_path], check=True)
    home.without = set()
    save_pages(home.start(), site, "d")
    before = snapshot(home, site, model)
    home.stop()
    shutil.rmtree(home.data / "postgres")
    subprocess.run(["cp", "-a", tmp_path / "postgres", home.data], check=True)
    assert_whole(home.start(), site, model, before)


def test_a_lost_stream_refills(home, site, model):
    before = snapshot(home, site, model)
    home.stop()
    shutil.rmtree(blocks(home)[0].parents[2])
    assert_whole(home.start(), site, model, before)
    with home.nats() as nats:
        assert "Lifestream-Recovered" in nats.message(1).headers


def test_a_stream_deleted_while_running_refills(home, site, model):
    before = snapshot(home, site, model)
    with home.nats() as nats:
        assert nats.jetstream("STREAM.DELETE.LIFESTREAM")["success"]
        wait_for(lambda: "state" in nats.jetstream("STREAM.INFO.LIFESTREAM"))
    assert_whole(home, site, model, before)


def test_a_lost_tail_refills_and_drops_no_write_made_meanwhile(home, site, model):
    ids = ledger_ids(home)
    home.stop()
    last = blocks(home)[-1]
    last.write_bytes(last.read_bytes()[:last.stat().st_size // 2])
    for index in *last.parent.glob("*.idx"), *last.parent.glob("index.db"):
        index.unlink()

    # These take the lost messages' numbers, which the consumers believe that they have seen.
    home.without = {"materializer"}
    receipts = home.start().api.post("/v1/events", [{"event_type": "bell.rang", "subject_id": "bell:1"}] * 30,
                                     headers={"Prefer": "respond-async"}).json["items"]
    home.restart(without=[])
    ids = sorted(ids + [receipt["event_id"] for receipt in receipts])
    wait_for(lambda: ledger_ids(home) == stream_ids(home) == ids, "the copies to agree")
    assert len(site.requests) == 3


def test_backup_and_recover_on_a_blank_machine(home, make_home, site, model, tmp_path):
    revoked = home.api.post("/v1/tokens", {"name": "lost", "scope": "full"}).json["token"]
    home.cli("token", "revoke", "lost")
    before, file = snapshot(home, site, model), tmp_path / "log.backup"
    home.cli("backup", file)
    home.stop()
    assert file.stat().st_mode & 0o777 == 0o600 and "checksum is right" in run_cli("recover", "--check", file).stdout

    blank = make_home()
    assert "LIFESTREAM_LLM_KEY" in blank.cli("recover", file).stdout
    assert json.loads(blank.cli("recover", "--json", file).stdout)["added"] == 0
    assert_whole(blank, site, model, before)
    assert blank.api.get("/v1/links", token=revoked).status == 401

    good = file.read_bytes()
    for damaged, cause in (good[:-9], "cut short"), (good.replace(b"Moss", b"Mass"), "checksum"), (b"", "not a"):
        file.write_bytes(damaged)
        assert cause in blank.cli("recover", file, status=1).stderr
        assert blank.api.post("/v1/recover", body=iter([damaged])).status == 400


def test_rebuild_finds_and_repairs(home, site, model):
    before = snapshot(home, site, model)
    assert "agrees" in home.cli("rebuild", "--check").stdout
    home.sql("""update links set title = 'wrong'; delete from link_content; delete from temperature_readings;
                update link_counts set links = 9; insert into merged_links values ('a', 'b', 'c', now(), 'fff');
                update tag_spellings set user_links = 9; insert into annotations values ('zz', 'a', '', '', now())""")
    damaged = state(home)
    found = json.loads(home.cli("rebuild", "--check", "--json", status=1).stdout)
    assert {example["table"] for example in found["examples"]} == {
        "links", "link_content", "temperature_readings", "tag_spellings", "annotations", "link_counts", "merged_links"}
    assert state(home) == damaged
    assert "repaired" in home.cli("rebuild").stdout
    assert_whole(home, site, model, before)


def test_a_new_fold_rebuilds_by_itself(home):
    before = state(home)
    home.sql("update links set title = 'old fold'; update checkpoint set fold_version = 0")
    wait_for(lambda: state(home) == before and home.sql("select fold_version from checkpoint") != [(0,)])


def test_forget(home, site, tmp_path):
    secret = "xylophone"
    url = site.add(f"/{secret}", f"{ARTICLE}<p>The secret word of this page is {secret}.</p>")
    home.cli("backup", tmp_path / "old")  # the first one adds a subject
    before = state(home)
    saved = home.api.post("/v1/links", {"url": url, "note": secret, "tags": [secret]}).json
    link = saved["subject_id"]
    home.wait_link(link)
    home.api.post("/v1/annotations", {"link_subject_id": link, "note": secret})
    home.api.post("/v1/events", {"event_type": "mail.sent", "subject_id": "mail:1", "payload": {"about": secret},
                                 "causation_id": saved["event_id"]})
    with home.nats() as nats:
        original = nats.message(home.api.get(f"/v1/events/{saved['event_id']}").json["stream_seq"])
        nats.publish(original.subject, original.body)
        nats.publish(original.subject, original.body + b"\xff")
    wait_for(lambda: home.sql("select 1 from dead_letters"))
    home.cli("backup", tmp_path / "old")

    asked = home.cli("forget", url, input="n\n", status=1).stdout
    assert "5 events and 1 dead letter," in asked and "anno:" in asked and "part of mail:1" in asked
    assert home.api.get(f"/v1/links/{link}").status == 200

    def is_gone():
        with home.nats() as nats:
            in_stream = any(secret.encode() in message.body for message in nats.messages())
        tables = [row[0] for row in home.sql("select tablename from pg_tables where schemaname = 'lifestream'")]
        return not in_stream and not any(
            home.sql(f"select 1 from {table} as row where row::text ~ %s", f"{secret}|{secret.encode().hex()}")
            for table in tables)

    assert "Erased" in home.cli("forget", "--yes", link).stdout
    assert is_gone() and state(home) == before
    assert not any(secret.encode() in block.read_bytes() for block in blocks(home))

    # Late arrivals: the event itself, an effect of it, and a whole old backup.
    effect = {"event_type": "content.fetched", "subject_id": link, "causation_id": saved["event_id"],
              "payload": {"title": secret}}
    assert home.api.post("/v1/events", effect).status == 201
    with home.nats() as nats:
        nats.publish(original.subject, original.body)
    home.cli("recover", tmp_path / "old")
    wait_for(is_gone)
    assert state(home) == before

    home.save(url)
    assert home.wait_link(link)["note"] == ""
    home.cli("rebuild", "--check")
    assert "token" in home.cli("forget", "--yes", home.sql(
        "select subject_id from events where subject = 'token'")[0][0], status=1).stderr


def random_log(rng):
    def some_link():
        return rng.choice(links)

    urls = [f"https://example.com/{n}" for n in range(4)]
    links = [json.loads(line)["subject_id"] for line in run_cli("id", "--json", *urls).stdout.splitlines()]
    tags = ["moss", "Moss", "ferns", "fern", "lichen"]
    makers = [
        lambda: ("link.added", None, {"url": rng.choice(urls), "tags": rng.sample(tags, 2), "note": rng.choice("ab")}),
        lambda: ("link.edited", some_link(), {"remove_tags": rng.sample(tags, 1), "archived": rng.random() < .5}),
        lambda: (rng.choice(["link.trashed", "link.restored", "fetch.requested"]), some_link(), {}),
        lambda: ("content.fetched", some_link(), {"title": rng.choice("xyz"), "alias_of": rng.choice(["", links[0]]),
                                                  "outcome": rng.choice(["ok", "partial", "gone"]),
                                                  "text_content": "Long enough to be abridged. " * 80}),
        lambda: ("enrichment.completed", some_link(), {"tags": rng.sample(tags, 2), "stand_in": rng.random() < .3}),
        lambda: ("tag.renamed", None, dict(zip(["from", "to"], rng.sample(tags, 2)))),
        lambda: ("reading.recorded", None, {"location": rng.choice("pq"), "celsius": rng.randrange(30)}),
        lambda: ("item." + rng.choice(["created", "completed", "reopened", "updated", "deleted"]), None,
                 {"external_id": rng.choice("12"), "title": rng.choice("tu")}),
        lambda: ("annotation.added", f"anno:{rng.randrange(3)}", {"link_subject_id": some_link(), "note": "n"}),
        lambda: ("song.played", f"song:{rng.randrange(2)}", {}),
    ]
    events = []
    for _ in range(120):
        event_type, subject_id, payload = rng.choice(makers)()
        event = {"id": str(uuid.UUID(int=rng.getrandbits(128))), "event_type": event_type, "subject_id": subject_id,
                 "occurred_at": f"2020-01-01T00:00:{rng.randrange(9):02}Z", "payload": payload,
                 "received_at": f"2020-01-02T00:00:{rng.randrange(60):02}Z"}
        events.append((f"life.{rng.choice(['live', 'bulk'])}.{event_type}",
                       run_cli("encode", input=json.dumps(event).encode()).stdout))
    return events


def test_delivery_order_repeats_and_batches_change_nothing(make_stack):
    rng = random.Random(7)
    events = random_log(rng)
    states = []
    for _ in range(3):
        stack = make_stack(without=["fetcher", "enricher"])
        deliveries = events + rng.sample(events, 40)
        rng.shuffle(deliveries)
        with stack.nats() as nats:
            while deliveries:
                size = rng.choice([1, 3, 10, 60])
                with stack.paused("materializer"):
                    for subject, body in deliveries[:size]:
                        nats.publish(subject, body)
                del deliveries[:size]
        wait_for(lambda: len(ledger_ids(stack)) == len(events))
        stack.cli("rebuild", "--check")
        states.append(state(stack))
        stack.stop()
    assert states[0] == states[1] == states[2]
    assert {table for table, rows in states[0].items() if rows} >= {
        "subjects", "links", "link_content", "link_metadata", "work", "tag_spellings", "tag_aliases", "todos",
        "temperature_readings", "annotations", "merged_links", "link_counts", "abridged_events"}
