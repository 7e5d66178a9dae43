"""The main job, through four processes."""
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import ROOT, Reply, wait_for
from harness.pages import read_pages

MESSAGES = {"link.added": "LinkAdded", "content.fetched": "ContentFetched",
            "enrichment.completed": "EnrichmentCompleted"}
ARTICLE = "<title>Ten uses for moss</title><article><h1>Ten uses for moss</h1>" + "".join(
    f"<p>Moss grows slowly on north walls, and gardeners have found use number {n} for moss in the garden.</p>"
    for n in range(10)) + "</article>"


@pytest.fixture(scope="module")
def live(make_module_stack):
    return make_module_stack({"LIFESTREAM_FETCH_HOST_GAP_MS": 0})


def history(stack, subject_id):
    return stack.api.get("/v1/events", params={"subject_id": subject_id}).json["items"][::-1]


def test_real_pages_end_enriched(stack, make_site, shared):
    sites = [make_site(f"127.0.0.{n}") for n in range(2, 8)]
    pages = read_pages(shared / "pages/news")
    urls = [sites[n % len(sites)].add(f"/page-{n}", page) for n, page in enumerate(pages)]
    for subject_id in [stack.save(url) for url in urls]:
        stack.wait_link(subject_id, timeout=60)

    rows = stack.sql("select subject_id from links join link_content using (subject_id)"
                     " join link_metadata metadata using (subject_id)"
                     " where text_content <> '' and cardinality(metadata.tags) > 0 and summary_short <> ''")
    chains = stack.sql("""select count(*) from events added
        join events fetched on (fetched.causation_id, fetched.correlation_id) = (added.id, added.id)
        join events enriched on (enriched.causation_id, enriched.correlation_id) = (fetched.id, added.id)""")
    assert len(rows) == chains[0].count == len(pages) > 50
    assert stack.sql("select count(*) from events")[0].count == 3 * len(pages)
    assert stack.sql("select * from work") == stack.sql("select * from dead_letters") == []


def test_the_wire(live, site):
    subject_id = live.save(site.add("/wire", ARTICLE))
    live.wait_link(subject_id)
    events = history(live, subject_id)
    assert [event["event_type"] for event in events] == list(MESSAGES)
    assert [event["source"] for event in events] == ["owner", "agent:fetcher", "agent:enricher"]
    assert [event["causation_id"] for event in events] == [None, events[0]["id"], events[1]["id"]]
    assert {event["correlation_id"] for event in events} == {events[0]["id"]}

    with live.nats() as nats:
        for event in events:
            message = nats.message(event["stream_seq"])
            assert message.subject == f"life.live.{event['event_type']}"
            assert message.headers["Nats-Msg-Id"] == event["id"]
            decoded = subprocess.run(
                ["protoc", f"--decode=lifestream.events.v1.{MESSAGES[event['event_type']]}",
                 f"-I{ROOT}/proto", "lifestream/events/v1/events.proto"],
                input=message.body, capture_output=True, check=True).stdout.decode()
            assert f'event_id: "{event["id"]}"' in decoded and f'aggregate_id: "{subject_id}"' in decoded
            assert not re.search(r"^ *\d+[: ]", decoded, re.MULTILINE), "a field that the contract lacks"

        def drained():
            consumers = nats.jetstream("CONSUMER.LIST.LIFESTREAM")["consumers"]
            return all(c["num_pending"] + c["num_ack_pending"] == 0 for c in consumers) and consumers

        agents = "fetcher", "fetcher-check", "fetcher-extract", "fetcher-pictures", "enricher", "materializer"
        assert {consumer["name"] for consumer in wait_for(drained)} == {
            f"{agent}-{lane}" for agent in agents for lane in ("live", "bulk")}


def test_other_spellings_are_one_link_and_one_fetch(live, site):
    url = site.add("/once", ARTICLE)
    spellings = [url, url + "?utm_source=mail", url + "#top", url.replace("http", "HTTP") + "?"]
    with ThreadPoolExecutor(4) as pool:
        subject_id, = set(pool.map(live.save, spellings))
    live.wait_link(subject_id)
    assert live.save(url + "/", tags=["later"]) == subject_id
    link = live.api.get(f"/v1/links/{subject_id}").json
    assert (link["pending"], link["user_tags"], len(site.requests)) == ([], ["later"], 1)
    assert len(history(live, subject_id)) == 7


def test_add_wait_shows_each_stage(live, site):
    lines = live.cli("add", "--wait", site.add("/stages", ARTICLE)).stdout.splitlines()
    assert [line.split()[0] for line in lines if line] == "saved fetched enriched Title Tags Summary".split()
    assert "Ten uses for moss" in lines[4] and "moss" in lines[5] and "north walls" in lines[6]
    assert json.loads(live.cli("add", "--wait", "--json", site.url("/stages")).stdout)["status"] == "enriched"


def test_add_wait_fails_when_the_fetch_does(live, site):
    assert "404" in live.cli("add", "--wait", site.url("/missing"), status=1).stderr
    assert "tried again" in live.cli("add", "--wait", site.add("/busy", status=500), status=1).stderr


def test_work_survives_a_killed_fetcher(stack, site):
    def hang_once(request):
        if len(site.requests) == 1:
            site.closing.wait()
        return Reply(ARTICLE)

    subject_id = stack.save(site.add("/slow", hang_once))
    wait_for(lambda: site.requests)
    stack.kill("fetcher")
    stack.wait_link(subject_id)
    assert len(history(stack, subject_id)) == 3


def test_redo(live, site):
    url = site.add("/redo", status=404)
    subject_id = live.save(url)
    live.wait_link(subject_id, "error")
    site.add("/redo", ARTICLE)
    assert "redone" in live.cli("redo", "fetch", url).stdout
    assert live.api.get(f"/v1/links/{subject_id}").json["status"] == "enriched"

    live.cli("pause", "enrich")
    queued = json.loads(live.cli("redo", "enrich", "--all", "--no-wait", "--json").stdout)
    live.wait_link(live.save(site.add("/meanwhile", ARTICLE)))
    progress = f"/v1/progress/{queued['correlation_id']}"
    assert live.api.get(progress).json["due"] == queued["links"] > 0
    assert "Paused" in live.cli("status").stdout
    live.cli("resume", "enrich")
    wait_for(lambda: live.api.get(progress).json["due"] == 0)
    redone = history(live, subject_id)[-2:]
    assert [(event["event_type"], event["lane"], event["correlation_id"]) for event in redone] == [
        (name, "bulk", queued["correlation_id"]) for name in ("enrichment.requested", "enrichment.completed")]


def test_redo_takes_only_the_failed(stack, site):
    stack.wait_link(stack.save(site.add("/good", ARTICLE)))
    stack.wait_link(stack.save(site.url("/bad")), "error")
    assert stack.cli("redo", "fetch", "--failed").stdout == "1 link redone\n"
    assert (len(site.hits("/good")), len(site.hits("/bad"))) == (1, 2)
    stack.cli("redo", "fetch", status=2)
    assert "no link" in stack.cli("redo", "fetch", site.url("/never"), status=1).stderr
