"""Slow documents, slow statements and a database that hangs hold up only what needs them."""
import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg2
import pytest

from fetching import ALONE, QUICK, SENTENCE, article, fetch, fetched, payloads, pdf
from harness import ROOT, SANITIZED, wait_for

ENDLESS = pdf(b"", doublings=60)
READ_THREADS = 8


@pytest.fixture
def patient(make_stack):
    """It outlasts any test, so what a test sees done did not wait for a slow document to time out."""
    return make_stack(QUICK | {"LIFESTREAM_FETCH_TIMEOUT": "600"}, ALONE)


@pytest.fixture(scope="module")
def hasty(make_module_stack):
    stack = make_module_stack({"LIFESTREAM_READ_TIMEOUT": "1"}, ["fetcher", "enricher"])
    stack.save("https://example.com/moss")
    return stack


def converters(stack, service):
    found = []
    for process in psutil.Process(stack.pid(service)).children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.name() == "pdftotext" and process.status() != psutil.STATUS_ZOMBIE:
                process.nice(19)
                found.append(process)
    return found


@contextlib.contextmanager
def locked(stack, table):
    with contextlib.closing(psycopg2.connect(stack.env["DATABASE_URL"])) as connection:
        connection.cursor().execute(f"lock lifestream.{table}")
        yield


def blocked(stack):
    return len(stack.sql("select from pg_locks where not granted"))


def test_a_page_is_read_among_slow_documents_and_none_of_them_is_lost(patient, site):
    slow = [patient.save(site.add(f"/{n}", ENDLESS)) for n in range(9)]
    wait_for(lambda: len(site.requests) == 9 and len(converters(patient, "fetcher")) >= 4)
    assert fetch(patient, site.add("/page", article()))["outcome"] == "ok"
    assert fetch(patient, site.add("/paper", pdf(b"Moss")))["text_content"] == "Moss"
    assert len(converters(patient, "fetcher")) <= 6
    assert not any(payloads(patient, subject_id) for subject_id in slow)

    def all_ended():
        for converter in converters(patient, "fetcher"):
            with contextlib.suppress(psutil.NoSuchProcess):
                converter.kill()
        return all(payloads(patient, subject_id) for subject_id in slow)

    wait_for(all_ended, "those that were set aside to be read")
    assert all("crashed pdftotext" in fetched(patient, subject_id)["fetch_error"] for subject_id in slow)
    assert [len(site.hits(f"/{n}")) for n in range(9)] == [1] * 9


def test_a_supplied_page_is_read_among_slow_documents(patient, site):
    with ThreadPoolExecutor(7) as threads:
        slow = [threads.submit(patient.save, site.url(f"/{n}"), html=ENDLESS.decode()) for n in range(7)]
        wait_for(lambda: len(converters(patient, "ingest")) == 6)
        assert patient.wait_link(patient.save(site.url("/page"), html=article()), "fetched")["supplied"]
        assert not any(saving.done() for saving in slow)
        patient.kill("ingest")


def test_a_slow_statement_is_ended_but_a_long_job_is_not(hasty):
    with ThreadPoolExecutor() as threads, locked(hasty, "links"):
        jobs = [threads.submit(hasty.api.get, "/v1/export"),
                threads.submit(hasty.api.post, "/v1/redo", {"task": "fetch", "all": True}),
                threads.submit(hasty.cli, "rebuild", "--check")]
        wait_for(lambda: blocked(hasty) >= 3)
        for _ in range(3):
            answer = hasty.api.get("/v1/links")
            assert answer.status == 503 and "statement timeout" in answer.json["detail"]
        assert not any(job.done() for job in jobs)
        hasty.sql("select pg_terminate_backend(pid) from pg_locks"
                  " where granted and mode = 'AccessExclusiveLock' and relation = 'links'::regclass")
    export, redo, rebuild = (job.result() for job in jobs)
    assert "example.com/moss" in export.text and redo.json["links"] == 1 and "agrees" in rebuild.stdout
    assert hasty.api.get("/v1/links").status == 200


def test_a_database_that_hangs_is_reported(hasty):
    assert hasty.api.get("/v1/links").status == 200
    with hasty.paused("postgres"), ThreadPoolExecutor(110) as threads:
        reads = [threads.submit(hasty.api.get, "/v1/links") for _ in range(100)]
        probes = threads.map(hasty.api.get, ["/readyz", "/health", "/v1/export"])
        shown = hasty.cli("status", status=1).stdout
        assert "NOT AVAILABLE (PostgreSQL: the database does not answer)" in shown
        assert [answer.status for answer in probes] == [503, 500, 503]
        for read in reads:
            assert read.result().status == 503 and "does not answer" in read.result().json["detail"]
    assert hasty.api.get("/readyz").status == hasty.api.get("/v1/links").status == 200


def test_probes_and_saves_do_not_wait_for_the_threads_that_read(make_stack):
    stack = make_stack({"LIFESTREAM_READ_TIMEOUT": "600"}, ["fetcher", "enricher"])
    with ThreadPoolExecutor(20) as threads:
        with locked(stack, "todos"):
            reads = [threads.submit(stack.api.get, "/v1/todos") for _ in range(20)]
            wait_for(lambda: blocked(stack) == READ_THREADS)
            assert stack.api.get("/readyz").status == stack.api.get("/health").status == 200
            assert stack.api.get("/v1/status").json["database"]["dead_letters"] == 0
            assert stack.api.post("/v1/links", {"url": "https://example.com/"},
                                  headers={"Idempotency-Key": "once"}).status == 201
            assert not any(read.done() for read in reads)
        assert {read.result().status for read in reads} == {200}


def test_a_page_of_long_texts_is_not_held_at_once(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    for n in range(200):
        stack.save(f"https://example.com/{n}", title="Moss")
    stack.sql("insert into link_content (subject_id, text_content, word_count, truncated, supplied)"
              " select subject_id, repeat(%s, 12000), 0, false, false from links", SENTENCE)

    def peak_megabytes():
        with open(f"/proc/{stack.pid('ingest')}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) // 1024

    before = peak_megabytes()
    items = stack.api.get("/v1/links", params={"q": "moss", "limit": 1000}).json["items"]
    assert len({item["subject_id"] for item in items}) == 200
    assert all(item["marked_title"] == [{"text": "Moss", "match": True}] for item in items)
    assert all(item["snippet"][0] == {"text": "Moss", "match": True} for item in items[:50])
    assert items[-1]["snippet"] == [] and "text_content" not in json.dumps(items)
    assert SANITIZED or peak_megabytes() - before < 150  # a sanitizer's own memory would count


def test_a_materializer_that_stores_nothing_says_what_it_waits_for(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    with locked(stack, "links"):
        assert stack.api.post("/v1/links", {"url": "https://example.com/held"}).status == 202
        [(holder,)] = stack.sql("select pid from pg_locks where relation = 'links'::regclass"
                                " and mode = 'AccessExclusiveLock'")
        wait_for(lambda: f"it waits for Lock relation, held by process {holder}" in stack.log)
    wait_for(lambda: "storing again" in stack.log)

    # Another copy has taken a message, and does not finish.
    with stack.nats() as nats:
        config = nats.jetstream("CONSUMER.INFO.LIFESTREAM.materializer-live")["config"] | {"ack_wait": 600 * 10**9}
        nats.jetstream("CONSUMER.DURABLE.CREATE.LIFESTREAM.materializer-live", stream_name="LIFESTREAM", config=config)
        with stack.paused("materializer"):
            wait_for(lambda: nats.jetstream("CONSUMER.INFO.LIFESTREAM.materializer-live")["num_waiting"] == 0)
            stack.save("https://example.com/taken")
            assert nats.request("$JS.API.CONSUMER.MSG.NEXT.LIFESTREAM.materializer-live", b"1").body
    wait_for(lambda: "materializer-live has 0 messages to deliver, 1 awaiting acknowledgement" in stack.log)


def test_stamps_are_found_by_subject_even_with_a_plan_made_for_a_small_ledger(hasty):
    plan = hasty.sql("set local enable_seqscan = off; set local plan_cache_mode = force_generic_plan;"
                     f"prepare stamps as {(ROOT / 'commands/sql/latest-stamps.sql').read_text()};"
                     "explain (format json) execute stamps('{link}', '{link:0}', '{-infinity}', '{infinity}')")
    assert "events_subject_idx" in str(plan) and "events_occurred_idx" not in str(plan)
