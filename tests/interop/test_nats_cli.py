"""Every command in docs/nats.md, with the real NATS CLI.

    go install github.com/nats-io/natscli/nats@v0.5.0
    PATH=$PATH:~/go/bin python3 -m pytest THIS_FILE
"""
import json
import os
import re
import shutil
import subprocess

import pytest
from harness import BIN, clean_environment, wait_for
from manual import blocks

pytestmark = pytest.mark.skipif(not shutil.which("nats"), reason="needs the NATS CLI")
PAGE = "<title>Moss</title><article>" + "<p>Moss grows slowly on the north side of old stone walls.</p>" * 20
TABLES = "events", "subjects", "links", "link_content", "link_metadata", "work", "dead_letters"


@pytest.fixture
def run(tmp_path):
    """run(stack, heading) runs each line under the heading, and returns what each printed."""
    def run(stack, heading):
        path = f"{BIN}:{os.environ['PATH']}"
        environment = clean_environment({"LIFESTREAM_DATA": stack.data, "PATH": path})
        (block,) = blocks("docs/nats.md", heading, "sh")
        return [subprocess.run(["bash", "-eo", "pipefail", "-c", line], env=environment, cwd=tmp_path,
                               stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, timeout=30,
                               check=True).stdout for line in block.splitlines()]

    return run


@pytest.fixture
def saved(stack, site):
    """A stack with one enriched link, whose note the CLI would take for a template."""
    stack.wait_link(stack.save(site.add("/moss", PAGE), note="{{Count}}"))
    return stack


def event_types(printed):
    return [json.loads(line)["event_type"] for line in printed.splitlines() if line.startswith("{")]


def state(stack):
    return {table: sorted(row.text for row in stack.sql(f"select t::text as text from {table} t"))
            for table in TABLES}


def wait_consumed(stack, *consumers):
    def consumed(name):
        with stack.nats() as nats:
            info = nats.jetstream(f"CONSUMER.INFO.LIFESTREAM.{name}")
        return info.get("num_pending") == 0 and info["num_ack_pending"] == 0

    wait_for(lambda: all(map(consumed, consumers)), f"{consumers} to catch up")


def test_looking_reading_and_replaying(saved, run):
    info, subjects, consumers = run(saved, "Look")
    assert "life.>" in info and "life.live.content.fetched" in subjects
    assert "Unprocessed" in consumers and "materializer-live" in consumers

    first, last = run(saved, "Read")
    assert event_types(first) == event_types(last) == ["link.added"]
    pipeline = ["link.added", "content.fetched", "enrichment.completed"]
    assert list(map(event_types, run(saved, "Replay"))) == [pipeline, pipeline[1:], pipeline]


def test_a_published_event_is_stored(stack, run):
    run(stack, "Publish")
    (row,) = wait_for(lambda: stack.sql("select * from events"), "the event")
    assert (row.event_type, row.subject_id, row.payload) == ("coffee.brewed", "cup:1", {"grams": 18})


def test_old_events_change_nothing(saved, run, site):
    before = state(saved)
    with saved.nats() as nats:
        for message in nats.messages():
            saved.cli("nats", "--", "pub", "--jetstream", "--no-templates", "--force-stdin", message.subject,
                      input=message.body)
        assert nats.stream_state()["messages"] == 6
    wait_consumed(saved, "materializer-live", "fetcher-live", "enricher-live")
    run(saved, "Remove a consumer")
    wait_consumed(saved, "materializer-live", "fetcher-live")
    assert state(saved) == before and len(site.hits("/moss")) == 1


@pytest.mark.parametrize("same_machine", [True, False])
def test_backup_and_restore(saved, make_stack, run, site, same_machine):
    run(saved, "Back up")
    before = state(saved)
    with saved.nats() as nats:
        messages = nats.messages()

    target = saved if same_machine else make_stack()
    (servers_alone,) = blocks("docs/nats.md", "Restore", "(?=\nlifestream up)")
    target.restart(without=re.findall(r"--without (\w+)", servers_alone))
    target.cli("nats", "--", "stream", "rm", "--force", "LIFESTREAM")
    run(target, "Restore")
    with target.nats() as nats:
        assert nats.messages() == messages

    target.restart(without=[])
    wait_for(lambda: state(target) == before, lambda: f"the same tables, not {state(target)}")
    assert len(site.hits("/moss")) == 1
