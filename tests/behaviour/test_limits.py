"""Input past each limit of the API, and clients that would crowd out a save."""
import contextlib
import json
import resource
import socket

import psutil
import pytest

from harness import SANITIZED

MIB = 2**20
CONNECTIONS = 2048
LISTENERS = 128


@pytest.fixture(scope="module")
def capped(make_module_stack):
    """Ingest dies if it asks for 512 MiB more than it has, or spends a minute of CPU."""
    stack = make_module_stack(without=["fetcher", "enricher"])
    ingest = psutil.Process(stack.pid("ingest"))
    if not SANITIZED:  # their shadow memory counts against the cap
        ingest.rlimit(resource.RLIMIT_DATA, (ingest.memory_info().data + 512 * MIB,) * 2)
        ingest.rlimit(resource.RLIMIT_CPU, (60, 60))
    yield stack
    assert stack.pid("ingest") == ingest.pid


def link(**fields):
    return json.dumps({"url": "https://example.com/", **fields})


def event(**fields):
    return json.dumps({"event_type": "a.b", "subject_id": "a", **fields})


PAST_A_LIMIT = {
    "url": ("/v1/links", lambda: link(url="https://example.com/" + "%41" * 10 * MIB), 400, "longer"),
    "words around a url": ("/v1/links", lambda: link(url="a.b " * 8 * MIB), 400, "url"),
    "tags": ("/v1/links", lambda: link(tags=list(map(str, range(50_000)))), 400, "200"),
    "tag": ("/v1/links", lambda: link(tags=["a" * 201]), 400, "200"),
    "note": ("/v1/links", lambda: link(note="a" * 60 * MIB), 413, "limit"),
    "html": ("/v1/links", lambda: link(html="a" * 51 * MIB), 413, "html"),
    "body": ("/v1/links", lambda: " " * 65 * MIB, 413, "larger"),
    "nesting": ("/v1/links", lambda: "[" * 500_000, 400, "depth"),
    "values": ("/v1/links", lambda: '{"x":[%s0]}' % ("{}," * 20 * MIB), 413, "values"),
    "values in lines": ("/v1/events", lambda: ('{"x":[%s0]}\n' % ("{}," * 1000)) * 5000, 413, "values"),
    "events": ("/v1/events", lambda: (event() + "\n") * 200_000, 413, "10000"),
    "keys": ("/v1/events", lambda: event(payload=dict.fromkeys(range(400_000), 0)), 413, "limit"),
    "subject id": ("/v1/events", lambda: event(subject_id="a" * 513), 400, "512"),
    "event type": ("/v1/events", lambda: event(event_type="a" * 201), 400, "200"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_within_the_caps(capped, case):
    path, body, status, cause = PAST_A_LIMIT[case]
    before = capped.sql("select count(*) from events")
    answer = capped.api.post(path, body=body())
    assert answer.status == status and cause in answer.json["detail"], answer.text[:300]
    assert len(answer.body) < 1000
    assert capped.sql("select count(*) from events") == before


def test_commas_in_a_text_are_not_values(capped):
    assert capped.api.post("/v1/links", {"url": "https://example.com/", "html": '",' * MIB}).status == 201


def test_long_headers_are_refused(capped):
    assert capped.api.get("/v1/links", headers={"X-Long": "a" * 70_000}).status == 431


@contextlib.contextmanager
def clients(stack, count, sent, buffer=None):
    """Connections that have each sent `sent`, and then neither send nor read."""
    host, port = stack.api.address.split(":")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < count + 100:
        pytest.skip(f"needs {count} file descriptors")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as cleanup:
        sockets = [cleanup.enter_context(socket.socket()) for _ in range(count)]
        for client in sockets:
            if buffer:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
            client.settimeout(20)
            client.connect((host, int(port)))
            client.sendall(sent.encode())
        yield sockets


def head(stack, line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: x", f"Authorization: Bearer {stack.token}", *headers, "", ""])


def is_open(client):
    client.setblocking(False)
    with contextlib.suppress(ConnectionResetError):
        try:
            while client.recv(65536):
                continue
        except BlockingIOError:
            return True
    return False


def test_slow_strangers_cost_neither_a_save_nor_a_known_connection(quiet):
    with clients(quiet, 1, head(quiet, "GET /v1/links")) as [known]:
        assert known.recv(100).startswith(b"HTTP/1.1 200")
        with clients(quiet, CONNECTIONS + 500, "GET / HTTP/1.1\r\nHo") as slow:
            assert quiet.api.post("/v1/links", {"url": "https://example.com/"}).status == 201
            assert [is_open(client) for client in (slow[0], slow[-1], known)] == [False, True, True]


def test_slow_uploads_with_a_token_do_not_starve_a_save(quiet):
    with clients(quiet, CONNECTIONS + 500, head(quiet, "POST /v1/links", "Content-Length: 1000") + "{") as slow:
        assert quiet.api.post("/v1/links", {"url": "https://example.com/"}).status == 201
        assert is_open(slow[-1])


def test_listeners_that_never_read_do_not_starve_a_save(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    with clients(stack, LISTENERS, head(stack, "GET /v1/tail"), buffer=4096) as listeners:
        assert all(client.recv(100).startswith(b"HTTP/1.1 200") for client in listeners)
        refused = stack.api.get("/v1/tail")
        assert refused.status == 503 and str(LISTENERS) in refused.json["detail"]
        for number in range(30):
            saved = stack.api.post("/v1/links", {"url": f"https://example.com/{number}", "note": "moss " * 40_000})
            assert saved.status == 201
        assert stack.api.get("/v1/links/count").json["count"] == 30
