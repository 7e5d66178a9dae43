"""Device tokens: scopes, revoking, outages and `lifestream login`."""
import contextlib
import hashlib
import json

import pytest

from devices import create, first_verdict, hears, sign_in, standing
from harness import replica, run_cli, wait_for

LINK = {"url": "https://example.com/moss"}
READING = {"event_type": "reading.recorded", "payload": {"location": "hall", "celsius": 20}}


@pytest.fixture(scope="module")
def server(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@pytest.fixture
def own(make_stack):
    return make_stack(without=["fetcher", "enricher"])


def test_a_token_names_its_events_and_only_its_hash_is_kept(server):
    token = server.cli("token", "create", "phone", "--scope", "save").stdout.strip()
    receipt = server.api.post("/v1/links", LINK, token=token).json
    assert server.api.get(f"/v1/events/{receipt['event_id']}").json["source"] == "phone"

    [created] = server.sql("select payload, raw from events where payload->>'name' = 'phone'")
    assert created.payload["hash"] == hashlib.sha256(token.encode()).hexdigest()
    assert token.encode() not in bytes(created.raw) and token not in server.log
    listed = [json.loads(line) for line in server.cli("token", "list", "--json").stdout.splitlines()]
    assert {("phone", "save"), ("owner", "owner")} <= {(row["name"], row["scope"]) for row in listed}
    assert all(set(row) == {"name", "scope", "created_at"} for row in listed)


@pytest.mark.parametrize("scope, expected", [
    ("save", [201, 201, 201, 403, 403, 403, 403, 403]),
    ("read", [403, 403, 403, 200, 200, 403, 403, 403]),
    ("full", [201, 201, 201, 200, 200, 200, 403, 403]),
])
def test_scopes(server, scope, expected):
    token = create(server, f"only-{scope}", scope)
    path = f"/v1/links/{server.save(LINK['url'])}"
    calls = [
        ("POST", "/v1/links", LINK),
        ("POST", "/v1/events", READING),
        ("POST", "/v1/events", {"event_type": "note.taken", "subject_id": "note:1"}),
        ("GET", path, None),
        ("GET", "/v1/events", None),
        ("PATCH", path, {"read": True}),
        ("GET", "/v1/tokens", None),
        ("POST", "/v1/tokens/owner/rotate", None),
    ]
    assert [server.api.request(*call, token=token).status for call in calls] == expected


@pytest.mark.parametrize("wanted, status, field", [
    ({"name": "two words", "scope": "full"}, 400, "name"),
    ({"name": "x" * 65, "scope": "full"}, 400, "name"),
    ({"scope": "full"}, 400, "name"),
    ({"name": "owner", "scope": "full"}, 422, "name"),
    ({"name": "boss", "scope": "owner"}, 400, "scope"),
    ({"name": "boss"}, 400, "scope"),
])
def test_bad_requests(server, wanted, status, field):
    answer = server.api.post("/v1/tokens", wanted)
    assert (answer.status, answer.json["field"]) == (status, field)


def test_token_events_cannot_be_posted(server):
    event = {"event_type": "token.created", "subject_id": "token:1",
             "payload": {"name": "x", "hash": "0" * 64, "scope": "full"}}
    assert server.api.post("/v1/events", event).status == 403


def test_a_name_is_free_again_once_revoked(server):
    old = create(server, "Büro")
    assert "already" in server.cli("token", "create", "Büro", status=1).stderr
    server.cli("token", "revoke", "Büro")
    new = create(server, "Büro")
    assert (standing(server.api, old), standing(server.api, new)) == (401, 200)
    assert "no token" in server.cli("token", "revoke", "nobody", status=1).stderr
    assert "rotated" in server.cli("token", "revoke", "owner", status=1).stderr


def test_changes_reach_every_replica(server):
    with replica(server) as other:
        assert first_verdict(other, server.token) == 200
        old = create(server, "tablet", "read")
        hears(other, old, 200)
        new = other.post("/v1/tokens/tablet/rotate").json["token"]
        assert (standing(other, old), standing(other, new)) == (401, 200)
        hears(server.api, old, 401)
        assert server.api.get("/v1/token", token=new).json["scope"] == "read"
        assert server.api.delete("/v1/tokens/tablet").status == 204
        assert standing(server.api, new) == 401
        hears(other, new, 401)


def test_an_ingest_that_starts_while_postgres_hangs(server):
    kept, revoked = create(server, "kept", "save"), create(server, "lost")
    server.api.delete("/v1/tokens/lost")
    with server.paused("postgres"), replica(server) as other:
        assert first_verdict(other, revoked) == 401
        assert other.post("/v1/links", LINK, token=kept, headers={"Prefer": "respond-async"}).status == 202
        assert other.delete("/v1/tokens/kept").status == 202
        assert standing(other, kept) == 401
        hears(server.api, kept, 401)


def test_no_token_is_trusted_before_the_stream_is_read(server):
    token = create(server, "early")
    with server.paused("nats"), replica(server) as other:
        assert standing(other, token) == 503
    wait_for(lambda: server.api.get("/readyz").status == 200, "NATS")


@pytest.mark.parametrize("lacking", ["stream", "ledger"])
def test_a_revocation_in_either_copy_is_enough(own, lacking):
    token = create(own, "stolen")
    own.api.delete("/v1/tokens/stolen")
    own.restart(without=["fetcher", "enricher", "materializer"])
    if lacking == "stream":
        with own.nats() as nats:
            assert nats.jetstream("STREAM.PURGE.LIFESTREAM", filter="life.live.token.revoked")["purged"] == 1
    else:
        own.sql("delete from events where event_type = 'token.revoked'")
    with replica(own) as other:
        assert first_verdict(other, token) == 401


def test_until_the_ledger_is_read_a_device_may_only_save(own):
    stolen, kept, reader = create(own, "stolen"), create(own, "kept"), create(own, "reader", "read")
    old = own.token
    own.api.delete("/v1/tokens/stolen")
    new = own.cli("token", "rotate").stdout.strip()
    browser = sign_in(own.api, token=new)
    own.restart(without=["fetcher", "enricher", "materializer"])
    with own.nats() as nats:
        assert nats.jetstream("STREAM.PURGE.LIFESTREAM", filter="life.live.token.revoked")["purged"] == 2

    at_once = {"Prefer": "respond-async"}
    more = [("GET", "/v1/links"), ("GET", "/api/bookmarks/"), ("GET", "/v1/export"),
            ("POST", "/v1/session/codes"), ("POST", "/v1/links", LINK | {"visibility": "public"}),
            ("POST", "/v1/events", {"event_type": "link.trashed", "subject_id": "link:" + "0" * 16})]
    with contextlib.ExitStack() as outage:
        outage.enter_context(own.paused("postgres"))
        with replica(own, LIFESTREAM_TOKEN=old) as other:
            first_verdict(other, stolen)
            for caller in ({"token": stolen}, {"token": old}, {"token": None, "headers": browser}):
                assert [other.request(*call, **caller).status for call in more] == [503] * len(more)
            assert other.post("/v1/links", LINK, token=kept, headers=at_once).status == 202
            assert other.post("/v1/links", LINK, token=reader).status == 403
            assert other.post("/v1/session", {"token": stolen}, token=None).status == 503
            assert other.post("/v1/tokens", {"name": "more", "scope": "full"}, token=new).status == 503
            assert other.delete("/v1/tokens/reader", token=new, headers=at_once).status == 202

            outage.close()
            wait_for(lambda: other.get("/v1/links", token=kept).status == 200, "the ledger to be read")
            assert (standing(other, stolen), standing(other, old)) == (401, 401)


def test_login(own, tmp_path):
    env = {"LIFESTREAM_DATA": None, "XDG_CONFIG_HOME": tmp_path / "config", "XDG_DATA_HOME": tmp_path}
    stored = tmp_path / "config/lifestream/login.json"
    assert "wrong" in run_cli("login", own.url, input="guess\n", env=env, status=1).stderr
    run_cli("login", own.url, own.token, env=env, status=2)
    run_cli("login", "example", env=env, status=2)
    assert not stored.exists()

    assert "as owner" in run_cli("login", own.url, input=f"{own.token}\r\n", env=env).stdout
    assert stored.stat().st_mode & 0o777 == 0o600
    run_cli("token", "rotate", env=env)
    run_cli("add", LINK["url"], env=env)
    assert "example.com" in run_cli("list", env=env).stdout
    assert "no server" in run_cli("list", "--data", tmp_path, env=env, status=1).stderr

    run_cli("login", "--forget", env=env)
    assert "no server" in run_cli("list", env=env, status=1).stderr
