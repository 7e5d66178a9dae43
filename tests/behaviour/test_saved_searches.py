"""Saved searches: as a term, in the sidebar, as feeds and bundles, and from Karakeep's lists."""
import json
from xml.etree import ElementTree

import pytest
from library import add, entries

ATOM = "{http://www.w3.org/2005/Atom}"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@pytest.fixture(autouse=True)
def no_searches(stack):
    yield
    for search in reversed(listed(stack)):
        assert stack.api.patch(f"/v1/searches/{search['subject_id']}", {"q": ""}).status == 200
    for search in listed(stack):
        assert stack.api.delete(f"/v1/searches/{search['subject_id']}").status == 204


def listed(stack):
    return stack.api.get("/v1/searches").json["items"]


def outline(stack):
    return [">" * search["depth"] + search["name"] for search in listed(stack)]


def save(stack, name, q, **more):
    answer = stack.api.post("/v1/searches", {"name": name, "q": q, **more})
    assert answer.status == 201, answer.text
    return answer.json


def titles(stack, q, **params):
    return sorted(entry["title"] for entry in entries(stack, q, **params))


def atom_titles(answer):
    return [entry.findtext(f"{ATOM}title") for entry in ElementTree.fromstring(answer.body).iter(f"{ATOM}entry")]


def test_a_name_works_wherever_a_query_does_and_is_not_pulled_away(stack, keep, word):
    keep(title="Moss", tags=[word]), keep(title="Fern", tags=[word], read=True), keep(title="Ivy")
    save(stack, "Green / wet", f"#{word}")
    save(stack, "To read", "saved:green-wet is:unread", parent_id="green-wet")
    save(stack, "Mosses", "saved:green-wet moss", position=0)
    assert [(search["name"], search["count"]) for search in listed(stack)] == [
        ("Mosses", 1), ("Green / wet", 2), ("To read", 1)]
    assert titles(stack, 'saved:"to read"') == titles(stack, "saved:to-read", as_of="2100-01-01") == ["Moss"]
    forgiving = stack.api.get("/v1/search", params={"q": "saved:mosses"}).json["items"]
    assert [item["title"] for item in forgiving] == ["Moss"]
    exported = stack.api.get("/v1/export", params={"format": "jsonl", "q": "saved:green-wet -saved:to-read"})
    assert json.loads(exported.text)["title"] == "Fern"
    catalogue = stack.api.get("/opds")
    assert atom_titles(catalogue)[-1] == "Green / wet / To read"
    shelf = ElementTree.fromstring(catalogue.body)[-1].find(f"{ATOM}link").get("href")
    assert atom_titles(stack.api.get(shelf)) == ["Moss"]

    assert stack.api.patch("/v1/searches/green-wet", {"name": "Plants"}).json["slug"] == "plants"
    assert titles(stack, "saved:to-read") == ["Moss"]
    for status, method, path, body in [
        (422, "DELETE", "/plants", None),
        (422, "POST", "", {"name": "green wet", "q": "ivy"}),
        (422, "POST", "", {"name": "PLANTS", "q": "ivy"}),
        (400, "PATCH", "/plants", {"q": "saved:to-read"}),
        (400, "PATCH", "/plants", {"parent_id": "to-read"}),
        (400, "POST", "", {"name": "Bad", "q": "is:nothing"}),
        (400, "POST", "", {"name": "Bad", "query": "ivy"}),
        (404, "PATCH", "/absent", {"q": "ivy"}),
    ]:
        assert stack.api.request(method, "/v1/searches" + path, body).status == status, (method, path, body)
    assert stack.api.post("/v1/links/bulk", {"action": "trash", "q": "-saved:absent"}).status == 400
    assert stack.api.post("/v1/events", {"event_type": "saved_search.keyed",
                                         "subject_id": listed(stack)[0]["subject_id"],
                                         "payload": {"key_sha256": "0" * 64}}).status == 403


@pytest.mark.parametrize("collection, fields", [
    ("rules", {"changes": {"pinned": True}}),
    ("webhooks", {"event_types": ["link.added"]}),
])
def test_one_that_a_rule_or_a_webhook_names_cannot_be_deleted(stack, nowhere, collection, fields):
    save(stack, "Used", "#used")
    address = {"url": nowhere} if collection == "webhooks" else {}
    user = stack.api.post(f"/v1/{collection}", {"q": "saved:used", **fields, **address})
    assert user.status == 201, user.text
    assert stack.api.delete("/v1/searches/used").status == 422
    assert stack.api.delete(f"/v1/{collection}/{user.json['subject_id']}").status == 204


def test_the_command_orders_and_nests_them(stack):
    for words in (["add", "A", "#a"], ["add", "B/b", "#b", "--under", "A"], ["add", "C", "#c", "--under", "a"],
                  ["add", "D", "#d"], ["edit", "C", "--position", "1", "--name", "Sea"]):
        stack.cli("searches", *words)
    assert stack.cli("searches").stdout.splitlines() == [
        "      0  A: #a", "      0    Sea: #c", "      0    B/b: #b", "      0  D: #d"]
    stack.cli("searches", "rm", "A")
    stack.cli("searches", "edit", "B/b", "--under", "D")
    assert outline(stack) == ["Sea", "D", ">B/b"]
    again = [stack.api.post("/v1/searches", {"name": "Once", "q": "", "position": 0},
                            headers={"Idempotency-Key": "once"})
             for _ in range(2)]
    assert again[0].json == again[1].json and outline(stack) == ["Once", "Sea", "D", ">B/b"]


def test_a_feeds_address_reads_that_feed_and_nothing_else(stack, keep, word):
    keep(title="Moss <b>&\x01", tags=[word], note="Keep this quiet"), keep(title="Ivy")
    search = save(stack, "Hidden name", f"#{word} -#hush")

    def open_feed():
        return stack.api.post("/v1/searches/hidden-name/feed").json["url"].removeprefix(stack.url)

    first, path = open_feed(), open_feed()
    feed, key = stack.api.get(path, token=None), path.split("/")[2]
    assert [title.strip() for title in atom_titles(feed)] == ["Moss <b>&"]
    assert "quiet" not in feed.text and "hush" not in feed.text
    assert stack.api.get(path, token=None, headers={"If-None-Match": feed.headers["ETag"]}).status == 304
    assert stack.api.get(first, token=None).status == 404
    assert stack.api.get("/v1/links", token=key).status == 401
    assert key not in stack.api.get("/v1/events", params={"subject_id": search["subject_id"]}).text + stack.log
    assert "Hidden" not in stack.api.get("/public", token=None).text
    assert stack.api.delete("/v1/searches/hidden-name/feed").status == 204
    assert stack.api.get(path, token=None).status == 404


def test_a_feed_has_no_links_password(stack, word):
    urls = [f"https://me:hush@moss.example/{word}/{number}" for number in range(2)]
    add(stack, urls[0], skip_fetch=True, tags=[word])
    add(stack, urls[1], skip_fetch=True, tags=[word], title=urls[1])
    save(stack, "Guarded", f"#{word}")
    feed = stack.api.get(stack.api.post("/v1/searches/guarded/feed").json["url"].removeprefix(stack.url), token=None)
    assert sorted(atom_titles(feed)) == [url.replace("me:hush@", "") for url in urls] and "hush" not in feed.text


def test_bundles_are_saved_searches(stack, keep, word):
    for title, tags in (("Moss", [word, "damp"]), ("Fern", [word, "damp", "tall"]), ("Ivy", [word])):
        keep(title=title, tags=tags)

    def bookmarks(bundle):
        found = stack.api.get("/api/bookmarks/", params={"bundle": bundle["id"]}).json["results"]
        return sorted(bookmark["title"] for bookmark in found)

    fields = {"name": "Low", "search": "not ivy", "any_tags": f"{word} other", "all_tags": "", "excluded_tags": "tall",
              "order": 7}
    bundle = stack.api.post("/api/bundles/", fields).json
    assert fields.items() <= bundle.items()
    assert bookmarks(bundle) == titles(stack, "saved:low") == ["Moss"]
    assert bookmarks(stack.api.patch(f"/api/bundles/{bundle['id']}/", {"excluded_tags": ""}).json) == ["Fern", "Moss"]

    save(stack, "Ours", f"#{word} -moss")
    ours = stack.api.get("/api/bundles/").json["results"][1]
    changed = stack.api.request("PUT", f"/api/bundles/{ours['id']}/", ours | {"all_tags": "damp"}).json
    assert (ours["order"], changed["search"], bookmarks(changed)) == (8, f"#{word} -moss", ["Fern"])
    saver = stack.api.post("/v1/tokens", {"name": word, "scope": "save"}).json["token"]
    assert stack.api.get("/api/bundles/", token=saver).json["count"] == 0
    assert stack.api.post("/api/bundles/", {"name": "Bad", "search": "a and"}).json.keys() == {"search"}
    assert [stack.api.delete(f"/api/bundles/{bundle['id']}/").status for _ in range(2)] == [204, 404]


def test_karakeeps_lists_come_and_go_with_their_import(stack, nowhere):
    def made(name, query=None, parent=None):
        return {"id": name, "name": name, "description": None, "icon": "", "type": "smart" if query else "manual",
                "query": query, "parentId": parent}

    export = {"bookmarks": [{"createdAt": 1700000000, "title": "Rye", "tags": ["baking"], "lists": ["Bread"],
                             "note": None, "content": {"type": "link", "url": nowhere + "rye"}, "archived": False}],
              "lists": [made("Bread", parent="Food"), made("Food"), made("Loaves", "list:Bread", "Baking"),
                        made("Baking", "#baking -is:archived"), made("News", "feed:Tides"), made("Old", "before:soon"),
                        made("Named", "#a"), made("Edited", "#b")]}

    def send(**params):
        return stack.api.post("/v1/imports", export, params=params).json

    save(stack, "Baking", "#mine")
    assert send(dry_run="true")["searches"] == ["Loaves", "Baking (2)", "Named", "Edited"]
    report = send()
    assert [line.split()[0] for line in report["left_out"]["smart_lists"]] == ["News", "Old"]
    assert outline(stack) == ["Baking", "Baking (2)", ">Loaves", "Named", "Edited"]
    assert [entry["tags"] for entry in entries(stack, "saved:loaves", tag="Food/*")] == [["baking", "Food/Bread"]]
    assert stack.api.delete("/v1/searches/loaves").status == 204
    assert send()["correlation_id"] is None

    stack.api.patch("/v1/searches/baking", {"q": "saved:named"})
    stack.api.patch("/v1/searches/edited", {"q": "#c"})
    assert stack.api.post(f"/v1/imports/{report['correlation_id']}/undo").json["searches"] == 1
    assert outline(stack) == ["Baking", "Named", "Edited"]
    assert send()["searches"] == ["Baking (2)"]


def test_the_app_saves_nests_and_deletes_them_and_folds_tags(stack, page, keep):
    keep(title="Kelp", tags=["sea/weed"]), keep(title="Crab", tags=["sea/life", "sea"])
    page.go("/")
    page.click(".tag-list a", "sea")
    page.wait_texts(".entry .lead", ["Crab", "Kelp"])
    page.click("[data-ref=saveSearchButton]")
    page.fill("dialog [data-ref=nameInput]", "<b>Shore</b>")
    page.click("dialog button.primary")
    page.wait_texts(".library h1", ["<b>Shore</b>"])
    page.wait_texts(".search-list small", ["2"])
    keep(title="Wrack", tags=["sea/weed"])
    page.wait_texts(".search-list small", ["3"])

    page.click(".tag-list [aria-label='Under sea']")
    page.click(".tag-list [title='sea/weed']")
    page.wait_texts(".entry .lead", ["Wrack", "Kelp"])
    page.click("[data-ref=saveSearchButton]")
    page.fill("dialog [data-ref=nameInput]", "Weeds")
    page.click("dialog button.primary")
    page.wait_texts(".library h1", ["Weeds"])
    page.wait_texts(".search-list .tree .tree small", ["2"])

    page.click("[data-ref=editSearchButton]")
    page.click("dialog [data-ref=deleteButton]")
    page.click("dialog button.primary", "Delete")
    page.wait_texts(".search-list span", ["<b>Shore</b>"])
