"""Rotating a token, and every way in which that can fail."""
import contextlib
import http.server
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from devices import create, first_verdict, listed, standing, stream_full
from harness import replica, wait_for


@pytest.fixture(scope="module")
def server(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@pytest.fixture
def own(server):
    """The stack, calling with the token that its files hold."""
    server.token = server.api.token = in_file(server)
    return server


def in_file(stack):
    return (stack.data / "token").read_text().strip()


def rotate_cleanly(stack):
    """Returns the new token, which must be the owner's only one, and be in both files."""
    new = stack.cli("token", "rotate").stdout.strip()
    assert in_file(stack) == new and f"LIFESTREAM_TOKEN={new}\n" in (stack.data / "env").read_text()
    assert listed(stack.api, token=new).count("owner") == 1
    return new


@contextlib.contextmanager
def broken_proxy(stack, step, delivers):
    """Hangs up on the request for `step`, after passing it on or before. Yields its URL."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if step in self.path and not delivers:
                return
            answer = stack.api.post(self.path, body=body, token=self.headers["Authorization"].split()[1])
            if step not in self.path:
                self.send_response(answer.status)
                self.end_headers()
                self.wfile.write(answer.body)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()


def await_stream(stack):
    """Until all that ingest has sent so far is in the ledger."""
    wait_for(lambda: stack.api.post("/v1/links", {"url": "https://example.com/"}).status == 201, "a save")


def test_rotating_the_owners_token_under_up(own):
    first, device = own.token, create(own, "laptop")
    second = own.cli("token", "rotate").stdout.strip()
    assert [standing(own.api, token) for token in (first, second, device)] == [401, 200, 200]
    own.cli("list")
    assert own.restart().token == second and standing(own.api, first) == 401

    # A deployment that still has the old token in its settings, and then one that sets another.
    with replica(own, LIFESTREAM_TOKEN=first) as other:
        assert (first_verdict(other, first), standing(other, second)) == (401, 200)
    with replica(own, LIFESTREAM_TOKEN="set-by-hand") as other:
        assert (first_verdict(other, second), standing(other, "set-by-hand")) == (401, 200)


def test_while_nats_hangs_nothing_is_rotated(own):
    device = create(own, "sensor", "save")
    with own.paused("nats"), ThreadPoolExecutor() as pool:
        by_command = pool.submit(own.cli, "token", "rotate", status=1)
        by_route = [pool.submit(own.api.post, f"/v1/tokens/{name}/rotate") for name in ("owner", "sensor")]
        assert [answer.result().status for answer in by_route] == [503, 503]
        assert by_command.result().stdout == "" and "nothing was rotated" in by_command.result().stderr
    await_stream(own)
    assert (in_file(own), standing(own.api, own.token), standing(own.api, device)) == (own.token, 200, 200)
    wait_for(lambda: [listed(own.api).count(name) for name in ("owner", "sensor")] == [1, 1], "withdrawals")


def test_a_caller_that_gives_up_keeps_its_token(own):
    def revocations():
        return own.sql("select count(*) from events where event_type = 'token.revoked'")[0].count

    before = revocations()
    host, port = own.api.address.split(":")
    with own.paused("materializer"), socket.create_connection((host, port)) as caller:
        caller.sendall(b"POST /v1/tokens/owner/rotate HTTP/1.1\r\nHost: x\r\nContent-Length: 0\r\n"
                       b"Authorization: Bearer %s\r\n\r\n" % own.token.encode())
        wait_for(lambda: listed(own.api).count("owner") == 2, "the new token")
        caller.close()
    wait_for(lambda: revocations() > before, "the withdrawal")
    assert listed(own.api).count("owner") == 1


def test_a_new_token_that_is_heard_but_not_stored_replaces_nothing(own):
    await_stream(own)
    with stream_full(own):
        assert own.api.post("/v1/tokens/owner/rotate").status >= 500
        assert own.api.post("/v1/tokens", {"name": "unborn", "scope": "full"}).status >= 500
        assert listed(own.api).count("owner") == 1
    create(own, "unborn")


def test_a_revocation_that_is_heard_but_not_stored_is_sent_again(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    await_stream(stack)
    with stream_full(stack, after=1):
        answer = stack.api.post("/v1/tokens/owner/rotate")
        new = answer.json["token"]
        assert answer.status == 202 and "not stored" in answer.json["warning"]
        assert (standing(stack.api, stack.token), standing(stack.api, new)) == (401, 200)
        with replica(stack) as other:
            assert first_verdict(other, new) == 200
    wait_for(lambda: stack.sql("select from events where event_type = 'token.revoked'"), "the revocation")
    with replica(stack) as other:
        assert (first_verdict(other, stack.token), standing(other, new)) == (401, 200)


@pytest.mark.parametrize("step, delivers", [("/rotate", True), ("/confirm", False), ("/confirm", True)])
def test_wherever_the_command_is_cut_off_its_files_work(own, step, delivers):
    with broken_proxy(own, step, delivers) as url:
        failed = own.cli("token", "rotate", env={"LIFESTREAM_URL": url, "LIFESTREAM_TOKEN": own.token}, status=1)
    assert failed.stdout.strip() == ("" if step == "/rotate" else in_file(own))
    own.cli("list")
    left = in_file(own)
    rotate_cleanly(own)
    assert (standing(own.api, own.token), standing(own.api, left)) == (401, 401)


def test_a_lost_answer_is_asked_for_again_until_the_new_token_is_used(own):
    def rotate(token, name="owner"):
        return own.api.post(f"/v1/tokens/{name}/rotate", token=token)

    create(own, "doorbell")
    lost = rotate(own.token).json["token"]
    assert (standing(own.api, own.token), rotate(own.token, "doorbell").status) == (401, 401)
    lost_too = rotate(own.token).json["token"]
    assert "rotate again" in own.cli("list", status=1).stderr
    mended = rotate_cleanly(own)
    assert [rotate(token).status for token in (own.token, lost, lost_too)] == [401] * 3

    received = rotate(mended).json["token"]
    (own.data / "token").write_text(received)
    (own.data / "env").write_text((own.data / "env").read_text().replace(mended, received))
    assert (standing(own.api, received), rotate(mended).status) == (200, 401)
    own.api.token = received
    await_stream(own)
    with replica(own) as other:
        assert first_verdict(other, mended) == other.post("/v1/tokens/owner/rotate", token=mended).status == 401


def test_a_command_killed_between_its_two_files(own):
    half = own.api.post("/v1/tokens/owner/rotate?keep_old=true").json["token"]
    (own.data / "token").write_text(half)
    rotate_cleanly(own)
    assert standing(own.api, half) == 401


def test_commands_at_once_take_turns(own):
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda _: own.cli("token", "rotate").stdout.strip(), range(4)))
    assert [token for token in made if standing(own.api, token) == 200] == [in_file(own)]


def test_two_rotations_never_revoke_each_other(own):
    own.restart()  # or the wrong tokens of the tests above would make a 401 a 429
    old = create(own, "camera")
    first, second = (own.api.post("/v1/tokens/camera/rotate?keep_old=true").json["token"] for _ in range(2))

    def confirm(token, name="camera"):
        return own.api.post(f"/v1/tokens/{name}/confirm", {"token": token}).status

    def standings():
        return [standing(own.api, token) for token in (old, first, second)]

    assert (confirm("wrong"), confirm(first, "owner"), standings()) == (422, 422, [200, 200, 200])
    assert (confirm(first), standings()) == (204, [401, 200, 200])
    assert (confirm(second), confirm(second), confirm(first), standings()) == (204, 204, 422, [401, 401, 200])


def test_a_request_begun_before_a_rotation_cannot_undo_it(own):
    host, port = own.api.address.split(":")
    with socket.create_connection((host, port)) as slow:
        slow.sendall(b"POST /v1/tokens/owner/rotate HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n"
                     b"Authorization: Bearer %s\r\n\r\n{" % own.token.encode())
        new = rotate_cleanly(own)
        slow.sendall(b"}")
        assert slow.recv(12) == b"HTTP/1.1 401"
    assert standing(own.api, new) == 200
