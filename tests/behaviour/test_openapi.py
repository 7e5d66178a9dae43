"""The OpenAPI file, held against the route tables and against real answers."""
import re

import jsonschema
import pytest
import yaml

from harness import ROOT

METHODS = ("get", "post", "put", "patch", "delete")
SCOPES = ("save", "read", "full", "owner")
ALLOWED = {"token": SCOPES, "save": ("save", "full", "owner"), "read": SCOPES[1:], "full": SCOPES[2:],
           "owner": SCOPES[3:], "nothing": (None, *SCOPES)}
PAGE = "<title>Moss</title><article><p>" + "Moss grows where the stone stays damp for most of the day. " * 12


@pytest.fixture(scope="module")
def server(make_module_stack):
    return make_module_stack(without=["fetcher"])


@pytest.fixture(scope="module")
def description(server):
    return yaml.safe_load(server.api.get("/v1/openapi.yaml").text)


def documented(description):
    """{(method, path): what it needs}"""
    def needs(security):
        return "nothing" if not security or {} in security else (security[0]["token"] or ["token"])[0]

    return {(method.upper(), path): needs(item[method]["security"])
            for path, item in description["paths"].items() for method in METHODS if method in item}


def test_it_has_every_route_and_no_other(description):
    sources = "".join(path.read_text() for path in (ROOT / "services/ingest").rglob("*.c"))
    # The web page's own files are no part of the API.
    sources = re.sub(r"(#define OPEN|asset_routes\[\] = ).*?};", "", sources, flags=re.DOTALL)
    rows = re.findall(r'\{\s*"([A-Z]+)",\s*"(/[^"]*)",\s*LS_NEEDS_(\w+)', sources)
    assert len(rows) == len(re.findall(r"LS_NEEDS_\w+,\s*LS_RUNS_", sources))
    assert documented(description) == {(method, path): needs.lower() for method, path, needs in rows}


def test_every_route_admits_the_scopes_that_it_says(server, description):
    tokens = {scope: server.api.post("/v1/tokens", {"name": scope, "scope": scope}).json["token"]
              for scope in SCOPES[:3]} | {"owner": server.token, None: None}
    # Whoever is admitted is then refused for the size of the body, so no handler runs.
    huge = {"Content-Length": str(10 ** 15)}
    for (method, path), needs in documented(description).items():
        for scope, token in tokens.items():
            answer = server.api.request(method, re.sub(r"{\w+}", "1", path), headers=huge, token=token)
            expected = 413 if scope in ALLOWED[needs] else 403 if scope else 401
            assert answer.status == expected, (method, path, scope)


def closed(schema):
    """The same, but with no room for keys that it does not name."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    limit = {"additionalProperties": False} if "properties" in schema else {}
    return limit | {key: closed(value) for key, value in schema.items()}


@pytest.fixture
def call(server, description):
    """Makes a request, and checks its parameters, its body and its answer against the file."""
    strict = closed(description)
    resolver = jsonschema.RefResolver.from_schema(strict)

    def follow(node):
        return resolver.resolve(node["$ref"])[1] if "$ref" in node else node

    def validate(value, holder, media_type):
        schema = follow(holder)["content"][media_type]["schema"]
        jsonschema.Draft202012Validator(schema, resolver=resolver).validate(value)

    def request(method, path, argument="", json=None, status=None, body=None, **params):
        operation = strict["paths"][path][method.lower()]
        assert set(params) <= {follow(parameter)["name"] for parameter in operation.get("parameters", [])}
        if json is not None:
            validate(json, operation["requestBody"], "application/json")
        answer = server.api.request(method, re.sub(r"{\w+}", str(argument), path), json, body=body,
                                    params=params)
        assert answer.status == status if status else answer.status < 300, answer
        response = operation["responses"]["default" if status else str(answer.status)]
        if answer.status != 204:
            validate(answer.json, response, answer.headers["Content-Type"])
            assert answer.json.get("items", True) and answer.json.get("results", True), "nothing to check"
            return answer.json

    return request


def test_answers_about_links(server, call):
    saved = {"url": "https://example.com/moss", "tags": ["moss"], "html": PAGE}
    link = call("POST", "/v1/links", json=saved)["subject_id"]
    server.wait_link(link)
    call("POST", "/v1/annotations", json={"link_subject_id": link, "quote": "damp"})
    call("GET", "/v1/annotations")
    saved_on = server.api.get(f"/v1/links/{link}").json["saved_at"][:10]
    for date in saved_on, saved_on[:7]:
        call("GET", "/v1/days/{date}", date, zone="UTC")
    call("GET", "/v1/links", q="moss")
    call("GET", "/v1/links/count")
    call("GET", "/v1/links/{subject_id}", link)
    call("PATCH", "/v1/links/{subject_id}", link, {"read": True})
    call("POST", "/v1/links/bulk", json={"action": "trash", "subject_ids": [link]})
    call("POST", "/v1/links/{subject_id}/restore", link)
    call("POST", "/v1/tags/rename", json={"from": "moss", "to": "mosses"})
    call("POST", "/v1/tags/undo", json={"from": "moss"})
    call("GET", "/v1/tags")
    redo = call("POST", "/v1/redo", json={"task": "fetch", "subject_ids": [link]})
    call("GET", "/v1/progress/{correlation_id}", redo["correlation_id"])
    for path in ("/v1/links/{subject_id}", "/v1/trace/{id}", "/v1/subjects/{subject_id}"):
        call("GET", path, link)
    call("GET", "/v1/forget", subject_id=link)
    call("POST", "/v1/forget", json={"subject_id": link})
    call("GET", "/v1/links", limit=0, status=400)


def test_answers_of_the_forgiving_search(server, call):
    link, _ = (server.save(f"https://example.com/lichen/{n}", html=f"{PAGE} Lichen {n}.".replace("Moss", "Lichen"))
               for n in range(2))
    server.wait_link(link)
    call("POST", "/v1/annotations", json={"link_subject_id": link, "note": "Which lichen?"})
    call("POST", "/v1/events", json=[
        {"event_type": "item.created", "payload": {"external_id": "lichen", "title": "Scrape the lichen"}},
        {"event_type": "song.played", "subject_id": "song:2", "payload": {"title": "Lichen"}},
    ])
    assert {item["kind"] for item in call("GET", "/v1/search", q="lichen")["items"]} == {
        "link", "annotation", "todo", "event"}
    assert call("GET", "/v1/search", q="lihcen ", kind="link,todo")["searched_for"]
    call("GET", "/v1/search", q="", status=400)
    call("GET", "/v1/links/{subject_id}/related", link, limit=3)


def test_answers_about_imports(call):
    file = "url,title\nhttps://example.com/imported,Imported\nnot a link,Skipped\n"
    call("POST", "/v1/imports", body=file, dry_run="true")
    started = call("POST", "/v1/imports", body=file)["correlation_id"]
    call("GET", "/v1/imports")
    call("POST", "/v1/imports/{correlation_id}/undo", started)
    call("GET", "/v1/imports/{correlation_id}", started)


def test_answers_about_the_log(server, call):
    call("POST", "/v1/events", json=[
        {"event_type": "reading.recorded", "payload": {"location": "hall", "celsius": 20.5}},
        {"event_type": "item.created", "payload": {"external_id": "1", "title": "Water the moss"}},
    ])
    with server.nats() as nats:
        nats.publish("life.live.link.added", b"not an event")
    call("POST", "/v1/events", json={"event_type": "song.played", "subject_id": "song:1"})
    call("GET", "/v1/sensors/{subject_id}/readings", "sensor:hall", by="day")
    call("POST", "/v1/tokens", json={"name": "phone", "scope": "read"})
    new = call("POST", "/v1/tokens/{name}/rotate", "phone", keep_old="true")["token"]
    call("POST", "/v1/tokens/{name}/confirm", "phone", {"token": new})
    call("POST", "/v1/session", json={"token": new})
    call("POST", "/v1/recover/plan", body=server.api.get("/v1/backup").body)
    for path in ("/v1/events", "/v1/sensors", "/v1/todos", "/v1/dead-letters", "/v1/status", "/v1/tokens",
                 "/v1/token", "/healthz", "/readyz"):
        call("GET", path)


def test_answers_to_linkdings_clients(call):
    bookmark = call("POST", "/api/bookmarks/", json={"url": "https://example.com/fern", "tag_names": ["a"]})
    call("PATCH", "/api/bookmarks/{id}/", bookmark["id"], {"notes": "n"})
    call("GET", "/api/bookmarks/check/", url=bookmark["url"])
    for path in ("/api/bookmarks/", "/api/tags/", "/api/user/profile/", "/health"):
        call("GET", path)
    call("POST", "/api/bookmarks/", json={}, status=400)


def test_answers_about_listens(call):
    listens = [{"listened_at": 1583064000, "track_metadata": {"artist_name": "Peat", "track_name": track}}
               for track in ("Bog", "")]
    call("GET", "/1/validate-token")
    call("POST", "/listenbrainz/1/submit-listens", json={"listen_type": "import", "payload": listens})
    call("POST", "/v1/listens/import", body=str(listens).replace("'", '"'))
    call("GET", "/v1/listens", artist="peat")
    call("GET", "/v1/search", q="bog", kind="track")


def test_answers_about_feeds(server, call):
    feed = call("POST", "/v1/feeds", json={"url": "https://example.com/feed", "tags": ["moss"]})["subject_id"]
    call("PATCH", "/v1/feeds/{subject_id}", feed, {"title": "Moss"})
    found = {"feed_id": feed, "keys": ["0" * 16], "url": "https://example.com/item", "link_id": "link:" + "0" * 16,
             "title": "An item", "state": "waiting"}
    item = server.stored(server.api.post("/v1/events", {"event_type": "feed_item.found", "payload": found}))
    for path in "/v1/feeds", "/v1/feeds/{subject_id}", "/v1/feeds/{subject_id}/items", "/v1/inbox":
        call("GET", path, feed)
    call("POST", "/v1/inbox/dismiss", json={"items": [item.json["subject_id"]]})
    call("DELETE", "/v1/feeds/{subject_id}", feed)
