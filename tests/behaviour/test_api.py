"""Saving and reading over HTTP. No fetcher runs."""
import gzip
import hashlib
import json
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import wait_for


@pytest.fixture(scope="module")
def edge(make_module_stack):
    return make_module_stack(without=["fetcher"])


def published(stack):
    with stack.nats() as nats:
        return nats.stream_state()["messages"]


def test_a_save_is_readable_at_once(edge):
    answer = edge.api.post("/v1/links", {
        "url": "https://example.com/now", "title": "Now", "note": "a\0b", "tags": ["Moss"], "mood": "calm",
        "source_context": "share", "occurred_at": "2024-01-15T10:30:00+01:00"})
    assert answer.status == 201
    receipt = answer.json
    assert receipt["correlation_id"] == receipt["event_id"] and uuid.UUID(receipt["event_id"]).version == 7

    link = edge.api.get(f"/v1/links/{receipt['subject_id']}").json
    expected = {"url": "https://example.com/now", "title": "Now", "note": "a\ufffdb", "tags": ["Moss"],
                "user_tags": ["Moss"], "status": "new", "outcome": None, "summary_short": None, "archived": False,
                "saved_at": "2024-01-15T09:30:00.000000Z", "visibility": "private", "text_content": None}
    assert {key: link[key] for key in expected} == expected
    row, = edge.sql("select source, payload from events where id = %s", receipt["event_id"])
    assert (row.source, row.payload["mood"]) == ("owner", "calm")
    assert edge.sql("select subject, display_name from subjects where subject_id = %s",
                    receipt["subject_id"]) == [("link", "Now")]


@pytest.mark.parametrize("urls, links", [
    (["/a", "/a/", "/b?x=1", "/b/?x=1"], 2),
    (["/p?id=7", "/p?utm_source=mail&id=7&fbclid=Q", "/p?id=8"], 2),
    (["/#/doc/1", "/#/doc/2", "/f/9#key-abc"], 3),
], ids=["trailing slash", "tracking parameters", "fragments"])
def test_identity(edge, urls, links):
    first_spelling = {}
    for url in (f"https://example.com{url}" for url in urls):
        first_spelling.setdefault(edge.save(url), url)
    assert len(first_spelling) == links
    assert {id: edge.api.get(f"/v1/links/{id}").json["url"] for id in first_spelling} == first_spelling


def test_a_long_url_breaks_no_index(edge):
    noise = "".join(hashlib.sha256(str(n).encode()).hexdigest() for n in range(64))
    for url in f"https://example.com/?s={noise}", f"https://{noise}.example/", "https://example.com/after":
        answer = edge.api.post("/v1/links", {"url": url})
        assert answer.status == 201
        assert edge.api.get(f"/v1/links/{answer.json['subject_id']}").json["url"] == url


@pytest.mark.parametrize("path, body, status, field, cause", [
    ("/v1/links", '{"url": ', 400, None, "not valid JSON"),
    ("/v1/links", b'{"url": "https://example.com/\xff"}', 400, None, "not valid JSON"),
    ("/v1/links", "[]", 400, None, "object"),
    ("/v1/links", '{"title": "x"}', 400, "url", "missing"),
    ("/v1/links", '{"url": 7}', 400, "url", "string"),
    ("/v1/links", '{"url": "javascript:alert(1)"}', 400, "url", "javascript"),
    ("/v1/links", '{"url": "https://example.com/%s"}' % ("a" * 20000), 400, "url", "longer"),
    ("/v1/links", '{"url": "https://example.com", "tags": "a"}', 400, "tags", "array"),
    ("/v1/links", '{"url": "https://example.com", "occurred_at": "01/02/2024"}', 400, "occurred_at", "time"),
    ("/v1/links", '{"url": "https://example.com", "x": %s}' % ("[" * 40 + "]" * 40), 400, None, "nested"),
    ("/v1/links", '{"url": "https://example.com", "note": "%s"}' % ("a" * 2**21), 413, None, "limit"),
    ("/v1/events", " " * (17 * 2**20), 413, None, "larger"),
    ("/v1/events", "", 400, None, "not valid JSON"),
    ("/v1/events", '[{"event_type": "a.b", "subject_id": "a"}, {"event_type": "a.b"}]', 400, "[1].subject_id",
     "missing"),
    ("/v1/events", '{"event_type": "a.b", "subject_id": "a"}\n{"event', 400, "[1]", "not valid JSON"),
    ("/v1/events", '{"event_type": "a.>", "subject_id": "a"}', 400, "event_type", "words"),
], ids=range(16))
def test_bad_input_names_its_cause_and_publishes_nothing(edge, path, body, status, field, cause):
    before = published(edge)
    answer = edge.api.post(path, body=body)
    assert (answer.status, answer.headers["Content-Type"]) == (status, "application/problem+json")
    assert (answer.json["status"], answer.json.get("field")) == (status, field) and cause in answer.json["detail"]
    assert published(edge) == before


def test_a_huge_body_is_refused_before_it_is_sent(edge):
    host, port = edge.api.address.split(":")
    with socket.create_connection((host, port), timeout=5) as client:
        client.sendall(f"POST /v1/links HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {edge.token}\r\n"
                       f"Content-Length: {10**10}\r\n\r\n".encode())
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    assert edge.api.post("/v1/events", body=iter([b" " * 2**20] * 17)).status == 413


@pytest.mark.parametrize("token", [None, "wrong", ""])
def test_a_token_is_needed(edge, token):
    before = published(edge)
    for answer in (edge.api.post("/v1/links", {"url": "https://example.com/no"}, token=token),
                   edge.api.get("/v1/links", token=token), edge.api.get("/v1/events", token=token)):
        assert (answer.status, answer.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert "token" in answer.json["detail"]
    assert published(edge) == before
    assert edge.api.get("/healthz", token=token).status == edge.api.get("/readyz", token=token).status == 200


def test_wrong_paths_and_parameters(edge):
    assert edge.api.get("/v1/nothing").status == edge.api.get("/v1/links/link:0000000000000000").status == 404
    assert edge.api.get("/v1/events/nonsense").status == 404
    answer = edge.api.delete("/v1/events")
    assert (answer.status, answer.headers["Allow"]) == (405, "POST, GET")
    for query in "limit=0", "limit=x", "cursor=x", "since=x", "correlation_id=x":
        assert edge.api.get(f"/v1/events?{query}").json["field"] == query.split("=")[0]
    assert edge.api.get("/v1/events?source=%ff").status == edge.api.get("/v1/events?cursor=1.41").status == 400


def test_a_long_answer_is_compressed_for_those_who_accept_that(edge):
    note = "Moss grows slowly. " * 100 + "Very."
    path = "/v1/links/" + edge.save("https://example.com/long", note=note)
    for codings, compressed in [("gzip", True), ("br, GZIP;q=0.5, zstd", True), ("gzip; q=0.0", False),
                                ("x-gzip2, br", False), ("identity", False)]:
        answer = edge.api.get(path, headers={"Accept-Encoding": codings})
        assert answer.headers["Content-Encoding"] == ("gzip" if compressed else None)
        assert json.loads(gzip.decompress(answer.body) if compressed else answer.body)["note"] == note


def test_idempotency_key(edge):
    def save(url):
        return edge.api.post("/v1/links", {"url": url}, headers={"Idempotency-Key": "k1"})

    first, second = save("https://example.com/key"), save("https://example.com/key")
    assert (first.status, second.status, first.json) == (201, 201, second.json)
    assert len(edge.sql("select id from events where subject_id = %s", first.json["subject_id"])) == 1
    assert save("https://example.com/another").status == 422


def test_events_in_each_form(edge):
    def song(n):
        return {"event_type": "song.played", "subject": "song", "subject_id": "song:1", "source": "radio",
                "occurred_at": f"2020-01-0{n}T00:00:00Z", "payload": {"n": n, "deep": {"list": [1, None]}}}

    assert edge.api.post("/v1/events", song(1)).json["subject_id"] == "song:1"
    assert len(edge.api.post("/v1/events", [song(3), song(2)]).json["items"]) == 2
    lines = "\ufeff" + json.dumps(song(4)) + "\r\n\r\n" + json.dumps(song(5)) + "\r\n"
    assert edge.api.post("/v1/events", body=lines).status == 201

    def numbers(**params):
        found = []
        while True:
            page = edge.api.get("/v1/events", params=params | {"limit": 2}).json
            found += [event["payload"]["n"] for event in page["items"]]
            if not page["next"]:
                return found
            params["cursor"] = page["next"]

    assert numbers(subject_id="song:1") == numbers(source="radio") == [5, 4, 3, 2, 1]
    assert numbers(event_type="song.played", since="2020-01-02", until="2020-01-04") == [3, 2]
    event = edge.api.get("/v1/events?source=radio").json["items"][0]
    assert (event["payload"], event["metadata"]) == (song(5)["payload"], {"token": "owner"})
    assert edge.api.get(f"/v1/events/{event['id']}").json == event
    assert edge.sql("select created_at::date::text from subjects where subject_id = 'song:1'") == [("2020-01-01",)]


def test_the_seeds_events_as_they_stand(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    subject = {"subject": "link", "subject_id": "link:632538290468e7a3"}
    stack.api.post("/v1/events", [
        {"occurred_at": "2024-01-15T10:30:00Z", "source": "phone", "subject": "link", "event_type": "link.added",
         "subject_id": "link:a3f2b1c4d5e6f7a8", "payload": {"url": "https://example.com/article"}},
        {"source": "agent:fetcher", **subject, "event_type": "content.fetched",
         "payload": {"title": "An Interesting Article", "text_content": "The text", "fetch_error": None}},
        {"source": "agent:enricher", **subject, "event_type": "enrichment.completed",
         "payload": {"tags": ["technology", "ai"], "summary_short": "A deep dive"}}])
    link = stack.api.get("/v1/links/link:632538290468e7a3").json
    assert (link["status"], link["title"], link["tags"], link["pending"]) == (
        "enriched", "An Interesting Article", ["technology", "ai"], [])


def test_paging_reaches_every_link_once(quiet):
    with ThreadPoolExecutor(16) as pool:
        saved = set(pool.map(lambda n: quiet.save(f"https://example.com/{n}", occurred_at="2020-01-01"), range(120)))
    page = quiet.api.get("/v1/links").json
    listed = [link["subject_id"] for link in page["items"]]
    quiet.save("https://example.com/meanwhile")
    rest = quiet.api.get("/v1/links", params={"cursor": page["next"], "limit": 1000}).json
    listed += [link["subject_id"] for link in rest["items"]]
    assert (len(page["items"]), rest["next"], sorted(listed)) == (50, None, sorted(saved))


def test_202_while_the_ledger_is_behind(quiet):
    assert quiet.api.post("/v1/links", {"url": "https://example.com/0"},
                          headers={"Prefer": "respond-async"}).status == 202
    for frozen in "materializer", "postgres":
        with quiet.paused(frozen), ThreadPoolExecutor(100) as pool:
            answers = list(pool.map(lambda n: quiet.api.post("/v1/links", {"url": f"https://example.com/{frozen}{n}"}),
                                    range(100)))
        assert {answer.status for answer in answers} == {202}
    wait_for(lambda: quiet.sql("select count(*) from links")[0].count == 201)


def test_503_while_the_stream_is_away(quiet):
    def save():
        return quiet.api.post("/v1/links", {"url": "https://example.com/x"}, headers={"Idempotency-Key": "k"})

    with quiet.paused("nats"):
        answer = save()
        assert answer.status == 503 and answer.headers["Retry-After"] and "NATS" in answer.json["detail"]
        assert quiet.api.get("/healthz").status == quiet.api.get("/v1/links").status == 200
    wait_for(lambda: save().status == 201)
    assert quiet.sql("select count(*) from events")[0].count == 1
