"""Politeness, retries, and what a slow site may hold up."""
import json
import socket
import threading
import time
from email.utils import formatdate

import pytest

from fetching import ALONE, QUICK, article, fetch, fetched, link, new_host, payloads, redirect
from harness import Reply, wait_for


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack({"LIFESTREAM_FETCH_RETRY_FIRST": "1"}, ALONE)


@pytest.fixture
def site(make_site):
    return make_site(new_host())


def hold(site, gate, path="*"):
    """Answers only once the gate is set."""
    return site.add(path, lambda _: Reply(article(), 200 if gate.wait(60) else 500))


@pytest.fixture
def gate():
    event = threading.Event()
    yield event
    event.set()


def save_in_bulk(stack, urls):
    with stack.nats() as nats:
        for url in urls:
            event = json.dumps({"event_type": "link.added", "source": "test", "payload": {"url": url}})
            nats.request("life.bulk.link.added", stack.cli("encode", input=event.encode()).stdout)


def test_a_host_gets_two_requests_at_once_at_every_hop(stack, site, make_site, gate):
    hold(site, gate)
    detours = [make_site(new_host()) for _ in range(3)]
    saved = [stack.save(site.url(f"/{number}")) for number in range(3)]
    saved += [stack.save(redirect(detour, "/x", site.url(f"/{detour.host}"))) for detour in detours]
    wait_for(lambda: all(detour.requests for detour in detours) and len(site.requests) >= 2, "the first hops")
    time.sleep(0.4)
    assert len(site.requests) == 2
    opened = time.monotonic()
    gate.set()
    assert all(fetched(stack, subject_id)["outcome"] == "ok" for subject_id in saved)
    assert site.requests[-1].time - opened >= 3 * 0.1  # four more requests, a gap apart


def test_hundreds_are_in_flight_at_once(stack):
    with socket.create_server((new_host(), 0)) as spare:
        port = spare.getsockname()[1]
    servers = [socket.create_server((new_host(), port)) for _ in range(100)]
    for server in servers:
        server.settimeout(30)
        for path in "ab":
            stack.save(f"http://{server.getsockname()[0]}:{port}/{path}")
    connections = [server.accept()[0] for server in servers for _ in "ab"]
    assert len(connections) == 200
    for connection in connections:
        assert connection.recv(4096).startswith(b"GET ")
        connection.sendall(b"HTTP/1.1 410 Gone\r\nContent-Length: 0\r\n\r\n")
    for endpoint in connections + servers:
        endpoint.close()


def test_a_stuck_import_delays_no_other_host_and_no_live_save(stack, site, make_site, gate):
    hold(site, gate)
    other = make_site(new_host())
    save_in_bulk(stack, [site.url(f"/{number}") for number in range(10)] + [other.add("/a", article())])
    wait_for(lambda: other.requests and len(site.requests) == 2, "the other host's link")
    assert fetch(stack, site.add("/live", article()))["outcome"] == "ok"
    assert len(site.requests) == 3


@pytest.mark.parametrize("status, as_date", [(429, False), (503, True)])
def test_retry_after_rests_the_whole_host(stack, site, status, as_date):
    site.add("*", lambda _: Reply(article()) if len(site.requests) > 1 else
             Reply("", status, {"Retry-After": formatdate(time.time() + 3, usegmt=True) if as_date else 2}))
    first = stack.save(site.url("/a"))
    assert str(status) in wait_for(lambda: link(stack, first)["fetch_error"], "the reason")
    second = stack.save(site.url("/b"))
    assert fetched(stack, first)["outcome"] == fetched(stack, second)["outcome"] == "ok"
    assert site.requests[1].time - site.requests[0].time >= 1.9


def test_a_passing_failure_shows_its_reason_and_is_retried_after_a_crash(stack, make_site):
    host = new_host()
    away = make_site(host)
    away.close()
    subject_id = stack.save(away.url("/a"))
    assert "connect" in wait_for(lambda: link(stack, subject_id)["fetch_error"], "the reason")
    assert link(stack, subject_id)["status"] == "new"
    with stack.paused("fetcher"):
        make_site(host, away.port).add("/a", article())
        stack.kill("fetcher")
    assert not stack.wait_link(subject_id, "fetched")["fetch_error"]


def test_retries_end_in_a_failure(make_stack, site):
    stack = make_stack({"LIFESTREAM_FETCH_RETRY_FIRST": "1", "LIFESTREAM_FETCH_RETRY_FOR": "2"}, ALONE)
    subject_id = stack.save(site.add("/a", "<h1>Bad gateway</h1>", 502))
    shown = stack.wait_link(subject_id, "error")
    assert shown["outcome"] == "failed" and "502" in shown["fetch_error"]
    assert len(payloads(stack, subject_id)) == 1
    assert len(site.requests) in (2, 3) and site.requests[-1].time - site.requests[0].time >= 2


def test_a_page_that_trickles_or_breaks_off_fails(make_stack, site):
    stack = make_stack(QUICK | {"LIFESTREAM_FETCH_TIMEOUT": "2", "LIFESTREAM_FETCH_RETRY_FOR": "0"}, ALONE)

    def trickle():
        while not site.closing.wait(0.1):
            yield b"<p>drip</p>"

    slow = stack.save(site.add("/slow", lambda _: Reply(trickle())))
    short = site.add("/short", lambda _: Reply(iter([b"<p>Half"]), headers={"Content-Length": 999}))
    assert fetch(stack, short)["outcome"] == "failed"
    assert "timed out" in fetched(stack, slow)["fetch_error"]
