"""A document that crashes or hangs the reader, or its pdftotext, costs one link."""
import contextlib
import os
import time
from concurrent.futures import ThreadPoolExecutor
from signal import SIGABRT, SIGSTOP

import psutil
import pytest

from fetching import ALONE, QUICK, article, fetch, fetched, payloads, pdf
from harness import wait_for

ENDLESS = pdf(b"", doublings=60)  # holds its reader and pdftotext until a test has dealt with them


@pytest.fixture(scope="module")
def stack(make_module_stack):
    """Retries are on, so that a failure which was taken to be passing would come again."""
    settings = {"LIFESTREAM_FETCH_TIMEOUT": "4", "LIFESTREAM_FETCH_RETRY_FIRST": "1"}
    return make_module_stack(QUICK | settings, ALONE)


def converting(service, seen=()):
    """The service's reader that runs a pdftotext, and that pdftotext."""
    def find():
        for reader in service.children():
            with contextlib.suppress(psutil.NoSuchProcess):
                for child in reader.children():
                    if child.name() == "pdftotext" and child not in seen:
                        return reader, child

    return wait_for(find, "pdftotext")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def crash_reader(service):
    """A document that has crashed a reader gets one more."""
    ended = []
    for _ in range(2):
        reader, converter = converting(service, ended)
        reader.send_signal(SIGABRT)
        ended += [reader, converter]
    return ended


def hang_reader(service):
    reader, converter = converting(service)
    reader.send_signal(SIGSTOP)
    converter.kill()
    return [reader]


def crash_pdftotext(service):
    _, converter = converting(service)
    converter.send_signal(SIGABRT)
    return [converter]


def hang_pdftotext(service):
    reader, converter = converting(service)
    converter.send_signal(SIGSTOP)
    return [reader, converter]


@pytest.mark.parametrize("mishap, reason", [
    (crash_reader, "crashed the reader"),
    (hang_reader, "took more than 4 s"),
    (crash_pdftotext, "crashed pdftotext"),
    (hang_pdftotext, "took more than 4 s"),
])
def test_a_mishap_costs_one_link_once(stack, site, mishap, reason):
    fetcher = psutil.Process(stack.pid("fetcher"))
    subject_id = stack.save(site.add("/bad", ENDLESS))
    victims = mishap(fetcher)
    assert fetch(stack, site.add("/beside", article()))["outcome"] == "ok"

    shown = stack.wait_link(subject_id, "error")
    assert shown["outcome"] == "failed" and reason in shown["fetch_error"]
    wait_for(lambda: all(map(has_ended, victims)), "the processes to end")
    assert stack.pid("fetcher") == fetcher.pid
    assert fetch(stack, site.add("/after", pdf(b"Moss")))["text_content"] == "Moss"

    stack.kill("fetcher")
    assert fetch(stack, site.add("/restarted", article()))["outcome"] == "ok"
    assert not stack.sql("select from work where task = 'fetch' and subject_id = %s", subject_id)
    assert len(site.hits("/bad")) == len(payloads(stack, subject_id)) == 1


def test_a_supplied_page_that_crashes_the_reader_leaves_the_link_to_be_fetched(stack, site):
    ingest = psutil.Process(stack.pid("ingest"))
    with ThreadPoolExecutor() as threads:
        saving = threads.submit(stack.save, site.add("/a", article()), html=ENDLESS.decode())
        crash_reader(ingest)
    assert stack.wait_link(saving.result(), "fetched")["title"] == "Moss"
    assert stack.pid("ingest") == ingest.pid


def test_a_reader_holds_nothing_of_its_parent(stack, site):
    assert fetch(stack, site.add("/a", article()))["outcome"] == "ok"
    reader = psutil.Process(stack.pid("fetcher")).children()[-1]
    wait_for(lambda: sorted(os.listdir(f"/proc/{reader.pid}/fd")) == ["0", "1", "2"], "three descriptors")
    assert reader.environ() == {} and reader.cwd() == "/"


def test_a_killed_reader_costs_nothing(stack, site):
    assert fetch(stack, site.add("/warm", article()))["outcome"] == "ok"
    readers = psutil.Process(stack.pid("fetcher")).children()
    for reader in readers:
        reader.suspend()
    subject_id = stack.save(site.add("/a", article()))
    wait_for(lambda: site.hits("/a"), "the download")
    time.sleep(0.2)
    for reader in readers:
        with contextlib.suppress(psutil.NoSuchProcess):
            reader.kill()
    assert fetched(stack, subject_id)["outcome"] == "ok"
