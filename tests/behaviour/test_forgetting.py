"""What `forget` leaves in the stream and in PostgreSQL's files, and whom it keeps waiting."""
import contextlib
import re
import secrets
import signal
import subprocess
import threading
from datetime import datetime, timedelta, timezone

import psycopg2
import pytest

from harness import ROOT, SERVICES, wait_for
from harness.programs import BIN, clean_environment
from harness.tables import ledger_ids, state, stream_ids
from library import emit_all

WITHOUT = ["fetcher"]
SHAPE = """select indexdef from pg_indexes where schemaname like 'lifestream%'
           union all select pg_get_triggerdef(oid) from pg_trigger
           union all select conname || pg_get_constraintdef(oid) from pg_constraint
           union all select concat_ws(' ', oid::regclass, reloptions, relowner,
                                array(select unnest(coalesce(relacl, acldefault('r', relowner)))::text order by 1))
                       from pg_class where relnamespace::regnamespace::text like 'lifestream%' and relkind <> 'c'
                        and relnamespace::regnamespace::text <> 'lifestream_server'
           union all select concat_ws(' ', attrelid::regclass, attname, attstorage, attstattarget, attnotnull)
                       from pg_attribute join pg_class on oid = attrelid
                      where relnamespace = 'lifestream'::regnamespace and attnum > 0 and not attisdropped
           order by 1"""


def new_secret():
    return "z" + secrets.token_hex(8)


def save_secret(stack, secret):
    """Random words do not compress, so the secret is in the files as it is: inline, in TOAST and in statistics."""
    words = " ".join(f"{secrets.token_hex(12)} {secret}{n}" for n in range(300))
    link = stack.save(f"https://{secret}.example/{secret}", title=secret, note=secret, tags=[secret],
                      html=f"<title>{secret}</title><article><p>{words}</p></article>")
    stack.wait_link(link)
    stack.api.patch(f"/v1/links/{link}", {"note": f"{secret} again"})
    assert stack.api.post("/v1/annotations", {"link_subject_id": link, "note": secret}).status == 201
    stack.sql("analyze")
    stack.sql("checkpoint")
    return link


def files_with(stack, secret):
    found = subprocess.run(["grep", "-rlaF", secret, stack.data], capture_output=True, text=True).stdout.split()
    return [name.removeprefix(f"{stack.data}/") for name in found]


def forgetting(stack):
    return stack.sql("select * from forgetting_status")[0]


def wait_clean(stack, *words):
    wait_for(lambda: not any(forgetting(stack)), lambda: forgetting(stack), timeout=120)
    for secret in words:
        assert files_with(stack, secret) == []


@contextlib.contextmanager
def transaction(stack, statement):
    with contextlib.closing(psycopg2.connect(stack.env["DATABASE_URL"])) as connection:
        connection.cursor().execute(statement)
        yield


@pytest.fixture(scope="module")
def library(make_module_stack):
    return make_module_stack(without=WITHOUT)


def test_no_file_keeps_what_was_forgotten(library):
    secret = new_secret()
    link = save_secret(library, secret)
    # A server that recycles its WAL keeps the old contents under future names.
    library.sql("alter system set wal_recycle = on")
    library.sql("select pg_reload_conf()")
    library.sql("grant select on links to public")
    shape = library.sql(SHAPE)
    assert len(files_with(library, secret)) > 10

    said = library.cli("forget", "--yes", link).stdout
    assert "Erased" in said and "scrubbed" in said and "backups" in said
    wait_clean(library, secret)
    assert library.sql(SHAPE) == shape
    library.sql("alter system reset wal_recycle")
    library.sql("select pg_reload_conf()")
    assert "Forgetting" not in library.cli("status").stdout


def test_writes_go_on_beside_several_forgets_and_two_materializers(library):
    words = [new_secret() for _ in range(3)]
    links = [save_secret(library, secret) for secret in words]
    done = threading.Event()
    kept, statuses = [], set()

    def write():
        while not done.wait(0.02):
            kept.append(library.save(f"https://kept.example/{len(kept)}", tags=[f"t{len(kept) % 7}"]))
            statuses.add(library.api.patch(f"/v1/links/{kept[len(kept) // 2]}", {"note": str(len(kept))}).status)
            statuses.add(library.api.get("/v1/links").status)

    second = subprocess.Popen([BIN / "lifestream-materializer"], env=clean_environment(library.env))
    writer = threading.Thread(target=write)
    writer.start()
    try:
        for link in links:
            assert library.api.post("/v1/forget", {"subject_id": link}).status == 200
            wait_for(lambda: library.sql("select 1 from scrubbing where begun = requested"), timeout=120)
        wait_clean(library, *words)
        assert second.poll() is None and writer.is_alive()
    finally:
        done.set()
        writer.join()
        second.terminate()
        second.wait()
    assert statuses <= {200, 202}
    wait_for(lambda: not library.sql("select 1 from work where task <> 'fetch'"))
    wait_for(lambda: ledger_ids(library) == stream_ids(library))
    assert len(library.sql("select 1 from links where host = 'kept.example'")) == len(kept)
    library.cli("rebuild", "--check")


def test_a_reader_holds_it_up_and_a_crash_does_not_end_it(library):
    secret = new_secret()
    link = save_secret(library, secret)
    with transaction(library, "select from lifestream.events limit 1"):
        library.cli("forget", "--yes", link)
        wait_for(lambda: library.sql("select 1 from pg_trigger where tgname = 'mirror' "
                                     "and tgrelid = 'events'::regclass"), timeout=120)
        assert library.api.get("/v1/status").json["database"]["forgetting"]["scrubbing"]
        assert "not yet scrubbed" in library.cli("status").stdout
        library.save("https://meanwhile.example/")
        library.kill("materializer")
    wait_clean(library, secret)
    assert library.sql("select 1 from links where host = 'meanwhile.example'")
    assert not library.sql("select 1 from pg_namespace where nspname like 'lifestream_scrub%'")


def test_the_users_own_objects_stay(library):
    secret = new_secret()
    link = save_secret(library, secret)
    library.sql("""create view public.hosts as select host from links;
                   create materialized view public.lengths as select length(text_content) from link_content;
                   create index mine on links (host)""")
    library.cli("forget", "--yes", link)
    wait_clean(library, secret)
    assert library.sql("select count(*) from hosts") == library.sql("select count(*) from links")
    library.sql("drop view hosts; drop materialized view lengths; drop index mine")


def test_it_says_what_it_waits_for(library):
    secret = new_secret()
    link = save_secret(library, secret)
    library.sql((ROOT / "deploy/servers/scrubbing.sql").read_text())
    assert library.sql("select lifestream_server.free_bytes()")[0][0] > 0
    library.sql("create or replace function lifestream_server.free_bytes() returns bigint return 1000")
    library.sql("select pg_create_physical_replication_slot('replica', true)")
    library.cli("forget", "--yes", link)
    wait_for(lambda: "free on PostgreSQL's disk" in library.cli("status").stdout)
    library.sql((ROOT / "deploy/servers/scrubbing.sql").read_text())
    wait_for(lambda: "keeps its old write-ahead log" in (forgetting(library).obstacle or ""), timeout=120)
    library.sql("select pg_drop_replication_slot('replica')")
    wait_clean(library, secret)


def test_a_server_where_we_are_no_superuser(make_stack):
    server = make_stack(without=SERVICES, fresh=True)
    server.sql("create role plain login password 'plain'")
    server.sql("create database theirs owner plain")
    as_superuser = server.env["DATABASE_URL"].rsplit("/", 1)[0] + "/theirs"
    stack = make_stack({"DATABASE_URL": "postgresql://plain:plain@" + as_superuser.split("@")[1]}, WITHOUT, fresh=True)
    secret = new_secret()
    link = stack.save(f"https://example.com/{secret}", tags=[secret])
    stack.sql("analyze links")
    stack.cli("forget", "--yes", link)
    wait_for(lambda: "scrubbing.sql" in (forgetting(stack).obstacle or ""), timeout=120)
    assert files_with(server, secret)

    with contextlib.closing(psycopg2.connect(as_superuser)) as connection, connection:
        connection.cursor().execute((ROOT / "deploy/servers/scrubbing.sql").read_text())
    wait_clean(stack, secret)
    assert files_with(server, secret) == []


def record_readings(stack, location, count):
    start = datetime(2024, 1, 1, tzinfo=timezone.utc)
    readings = [{"event_type": "reading.recorded", "payload": {"location": location, "celsius": 20},
                 "occurred_at": (start + timedelta(minutes=n)).isoformat()} for n in range(count)]
    for first in range(0, count, 1000):
        stack.api.post("/v1/events", readings[first:first + 1000])
    wait_for(lambda: stack.sql("select count(*) from temperature_readings")[0][0] == count)


def test_the_plan_stops_counting(quiet):
    record_readings(quiet, "hall", 10_002)
    assert "more than 10000 events" in quiet.cli("forget", "sensor:hall", input="n\n", status=1).stdout


def test_a_small_forget_passes_a_huge_one(make_stack):
    stack = make_stack(without=WITHOUT)
    link = stack.save("https://small.example/")
    record_readings(stack, "hall", 3000)

    assert "being erased" in stack.cli("forget", "--yes", "sensor:hall").stdout
    stack.api.post("/v1/events", {"event_type": "reading.recorded", "payload": {"location": "hall", "celsius": 5}})
    assert stack.api.post("/v1/forget", {"subject_id": link}).status == 200
    assert stack.sql("select 1 from erasures where bulk")

    wait_for(lambda: not forgetting(stack).erasing, timeout=180)
    assert stack.sql("select celsius from temperature_readings") == [(5,)]
    assert ledger_ids(stack) == stream_ids(stack)
    assert stack.sql("select position_gaps from checkpoint") == stack.sql("select max(position) - count(*) from events")
    assert not re.search(r"compared the two copies.* [1-9]\d* erased", stack.log)
    stack.cli("rebuild", "--check")


def test_it_finds_events_in_a_refilled_stream(make_stack):
    stack = make_stack(without=WITHOUT)
    secret = new_secret()
    stack.cli("forget", "--yes", stack.save("https://gap.example/"))
    link = stack.save(f"https://example.com/{secret}")
    stack.stop()
    subprocess.run(["rm", "-r", stack.data / "nats/jetstream"], check=True)
    stack.start()
    wait_for(lambda: ledger_ids(stack) == stream_ids(stack))
    stack.cli("forget", "--yes", link)
    wait_clean(stack, secret)
    assert ledger_ids(stack) == stream_ids(stack)


def test_forgetting_the_renames_undoes_them(library):
    library.save("https://renamed.example/", tags=["before"])
    wait_for(lambda: not library.sql("select 1 from work where task <> 'fetch'"))
    before = state(library)
    library.api.post("/v1/events", {"event_type": "tag.renamed", "payload": {"from": "before", "to": "after"}})
    library.cli("forget", "--yes", "tags:aliases")
    wait_for(lambda: state(library) == before and "being rebuilt" in library.log)


def test_a_large_subject_is_scrubbed_after_its_last_step(make_stack):
    stack = make_stack(without=WITHOUT)
    secret = new_secret()
    event = {"event_type": "door.opened", "subject_id": "door:1", "payload": {"by": secret}}
    emit_all(stack, [event] * 1100)  # a step takes 1000
    assert stack.api.post("/v1/forget", {"subject_id": "door:1"}).status == 202
    wait_clean(stack, secret)
    assert stack.sql("select requested from scrubbing") == [(1,)]


def test_a_crash_of_postgres_in_mid_copy_loses_nothing(library):
    secret = new_secret()
    link = save_secret(library, secret)
    with contextlib.suppress(psycopg2.Error), transaction(library, "select from lifestream.links limit 1"):
        library.cli("forget", "--yes", link)
        wait_for(lambda: library.sql("select 1 from pg_trigger where tgname = 'mirror' "
                                     "and tgrelid = 'links'::regclass"), timeout=120)
        kept = library.save("https://before-the-crash.example/")
        library.kill("postgres", signal.SIGQUIT)
    wait_for(lambda: library.api.get(f"/v1/links/{kept}").status == 200)
    wait_clean(library, secret)
    library.cli("rebuild", "--check")
