"""linkding's API, called as its browser extension and its apps call it."""
import hashlib
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import pytest

from harness import Reply, replica, wait_for

BOOKMARKS = "/api/bookmarks/"
PAGE = ("<title>Moss on walls</title><meta name=description content='Why it likes the north side'>"
        "<article><p>" + "Moss grows where the stone stays damp for most of the day. " * 12)

_numbers = itertools.count()


@pytest.fixture(scope="module")
def server(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@pytest.fixture(scope="module")
def fetching(make_module_stack):
    settings = {"LIFESTREAM_FETCH_ALLOW": "127.0.0.1/32", "LIFESTREAM_LINKDING_SHARING": "on"}
    return make_module_stack(settings, without=["enricher"])


def new_url():
    return f"https://example.com/{next(_numbers)}"


def save(stack, url=None, token=..., **fields):
    answer = stack.api.post(BOOKMARKS + "?disable_scraping", {"url": url or new_url(), **fields}, token=token)
    assert answer.status == 201, answer
    return answer.json


def path_of(bookmark):
    return f"{BOOKMARKS}{bookmark['id']}/"


def titles(stack, path=BOOKMARKS, **params):
    page = stack.api.get(path, params=params).json
    assert page["count"] == len(page["results"])
    return [bookmark["title"] for bookmark in page["results"]]


def check(stack, url, **options):
    return stack.api.get(BOOKMARKS + "check/", params={"url": url}, **options).json


def token_of(stack, scope):
    return stack.api.post("/v1/tokens", {"name": f"device{next(_numbers)}", "scope": scope}).json["token"]


def multipart(*fields):
    parts = "".join(f'--edge\r\ncontent-disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
                    for name, value in fields)
    return {"body": parts + "--edge--\r\n", "headers": {"Content-Type": "multipart/form-data; boundary=edge"}}


def first_choice(subject_id):
    return int(hashlib.sha256(subject_id.encode()).hexdigest()[:8], 16) >> 1


def test_a_bookmark_has_linkdings_shape(server):
    url = "https://example.com/shape"
    bookmark = save(server, url, title="T", notes="n", tag_names=["b, a", "two  words", "B"], unread=True,
                    date_added="2020-03-01T10:30:00+01:00", id=7, colour="ignored")
    [entry] = [link for link in server.api.get("/v1/links").json["items"] if link["url"] == url]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z", bookmark["date_modified"])
    assert bookmark == server.api.get(path_of(bookmark)).json == {
        "id": first_choice(entry["subject_id"]), "url": url, "title": "T", "description": "", "notes": "n",
        "is_archived": False, "unread": True, "shared": False, "tag_names": ["a", "b", "two-words"],
        "date_added": "2020-03-01T09:30:00.000000Z", "date_modified": bookmark["date_modified"],
        "web_archive_snapshot_url": f"https://web.archive.org/web/20200301093000/{url}",
        "favicon_url": None, "preview_image_url": None, "website_title": None, "website_description": None,
    }


def test_connecting(server):
    assert server.api.get("/health", token=None).json == {"version": "1.46.2", "status": "healthy"}
    as_linkding = {"headers": {"Authorization": f"tOkEn {server.token}"}, "token": None}
    assert "results" in server.api.get("/api/bookmarks?limit=1", **as_linkding).json
    assert server.api.get("/api/user/profile/").json["enable_sharing"] is False

    refused = server.api.get(BOOKMARKS, token="wrong")
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Token")
    assert (list(refused.json), refused.headers["Content-Type"]) == (["detail"], "application/json")
    for path in ("/api/", BOOKMARKS + "1/", BOOKMARKS + "x/", BOOKMARKS + "99999999999/", "/api/tags/1/"):
        assert (server.api.get(path).status, list(server.api.get(path).json)) == (404, ["detail"])
    assert server.api.delete(BOOKMARKS).status == 405


@pytest.mark.parametrize("body, field", [
    ({}, "url"),
    ({"url": "javascript:alert(1)"}, "url"),
    ({"url": "https://example.com/", "unread": "perhaps"}, "unread"),
    ({"url": "https://example.com/", "tag_names": "a"}, "tag_names"),
    ({"url": "https://example.com/", "tag_names": list(map(str, range(201)))}, "tag_names"),
    ({"url": "https://example.com/", "title": ["a"]}, "title"),
    ({"url": "https://example.com/", "date_added": "soon"}, "date_added"),
])
def test_bad_input_is_keyed_by_field(server, body, field):
    answer = server.api.post(BOOKMARKS, body)
    assert (answer.status, list(answer.json), type(answer.json[field])) == (400, [field], list)


def test_saving_again_edits_and_keeps_what_is_left_out(server):
    first = save(server, title="Old", notes="kept", tag_names=["a", "b"], is_archived=True, unread=True)
    again = save(server, first["url"] + "/", title="New", tag_names=["b", "c"], is_archived=False,
                 unread=False)
    assert again == first | {"title": "New", "tag_names": ["b", "c"], "unread": False,
                             "date_modified": again["date_modified"]}
    assert save(server, first["url"], notes="")["notes"] == ""


def test_put_and_patch(server):
    bookmark = save(server, title="T", tag_names=["a"])
    path = path_of(bookmark)
    changed = server.api.request("PUT", path, bookmark | {"notes": "n", "tag_names": []}).json
    assert (changed["notes"], changed["tag_names"]) == ("n", [])
    assert changed["date_modified"] > bookmark["date_modified"]
    assert server.api.patch(path, {"is_archived": True}).json["notes"] == "n"
    assert list(server.api.request("PUT", path, {"title": "no url"}).json) == ["url"]
    assert server.api.patch(path, {"url": new_url()}).status == 400
    assert server.api.patch(path, {"url": bookmark["url"] + "?utm_source=x"}).status == 200


def test_forms(server):
    fields = [("url", new_url()), ("title", "Café & more"), ("description", ""), ("notes", "é" * 20000),
              ("tag_names", "x,y"), ("tag_names", "z"), ("unread", "On")]
    encoded = {"body": urlencode([("url", new_url()), *fields[1:]]),
               "headers": {"Content-Type": "application/x-www-form-urlencoded"}}
    for form in (multipart(*fields), encoded):
        saved = server.api.post(BOOKMARKS, **form).json
        assert (saved["title"], saved["notes"]) == ("Café & more", "é" * 20000)
        assert (saved["tag_names"], saved["unread"]) == (["x", "y", "z"], True)
    edited = server.api.request("PUT", path_of(saved), **multipart(("url", saved["url"]), ("notes", ""))).json
    assert (edited["notes"], edited["title"]) == ("", "Café & more")
    cut = multipart(("url", new_url()))
    assert server.api.post(BOOKMARKS, body=cut["body"][:-14], headers=cut["headers"]).status == 400


def test_archiving_and_deleting(server):
    bookmark = save(server, title="Shelved", notes="kept", tag_names=["shelf"])
    path = path_of(bookmark)
    assert server.api.post(path + "archive/").status == 204
    assert titles(server, q="#shelf") == []
    assert titles(server, BOOKMARKS + "archived/", q="#shelf") == ["Shelved"]
    assert server.api.post(path + "unarchive/").status == 204
    assert titles(server, q="#shelf") == ["Shelved"]

    server.api.post(path + "archive/")
    assert (server.api.delete(path).status, server.api.get(path).status) == (204, 404)
    assert check(server, bookmark["url"])["bookmark"] is None
    back = save(server, bookmark["url"], notes="", unread=True)
    assert (back["id"], back["notes"]) == (bookmark["id"], "kept")
    assert (back["is_archived"], back["unread"]) == (False, True)


@pytest.fixture(scope="module")
def orchard(server):
    save(server, title="pear tart", tag_names=["orchard", "Baking"], unread=True, date_added="2001-01-01")
    save(server, title="Apple tart", tag_names=["orchard"], date_added="2002-01-01")
    save(server, title="quince jelly", notes="grandmother", tag_names=["orchard"], date_added="2003-01-01")
    return server


@pytest.mark.parametrize("params, expected", [
    ({}, "quince Apple pear"),
    ({"sort": "added_asc"}, "pear Apple quince"),
    ({"sort": "title_asc"}, "Apple pear quince"),
    ({"sort": "modified_desc", "unread": "no"}, "quince Apple"),
    ({"sort": "?", "unread": "?", "limit": "-1", "offset": "x", "added_since": "?"}, "quince Apple pear"),
    ({"added_since": "2002-01-01T00:00:00Z"}, "quince"),
    ({"shared": "yes"}, ""),
    ({"q": "grandm"}, "quince"),
    ({"q": "#BAKING"}, "pear"),
    ({"q": "!unread !whatever"}, "pear"),
    ({"q": "!untagged"}, ""),
    ({"q": "'apple tart"}, "Apple"),
    ({"q": "tart AND NOT pear"}, "Apple"),
    ({"q": "not not pear"}, "pear"),
    ({"q": "not (pear or apple)"}, "quince"),
    ({"q": "(quince or tart pear)"}, "quince pear"),
    ({"q": "(pear"}, ""),
    ({"q": "pear or"}, ""),
    ({"q": "(" * 2000}, ""),
    ({"q": "before:never"}, ""),
])
def test_lists(orchard, params, expected):
    found = titles(orchard, **params | {"q": "#orchard " + params.get("q", "")})
    assert [title.split()[0] for title in found] == expected.split()


def test_paging(orchard):
    first = orchard.api.get(BOOKMARKS, params={"q": "#orchard", "limit": 2}).json
    following = urlsplit(first["next"])
    assert (first["count"], first["previous"], following.netloc) == (3, None, orchard.api.address)
    last = orchard.api.get(f"{following.path}?{following.query}").json
    assert (last["count"], last["next"]) == (3, None)
    assert [row["title"] for row in last["results"]] == ["pear tart"]
    assert "offset" not in last["previous"]
    beyond = orchard.api.get(BOOKMARKS, params={"q": "#orchard", "offset": 10 ** 30}).json
    assert (beyond["count"], beyond["results"]) == (3, [])


def test_limit_has_no_maximum(server):
    events = [{"event_type": "link.added", "payload": {"url": new_url(), "tags": ["heap"]}}
              for _ in range(1100)]
    server.api.post("/v1/events", events)
    wait_for(lambda: server.api.get(BOOKMARKS + "?q=%23heap&limit=1").json["count"] == 1100, "the links")
    page = server.api.get(BOOKMARKS + "?q=%23heap&limit=10000").json
    assert len({row["id"] for row in page["results"]}) == 1100


def test_tags(server):
    def listed():
        return {tag["name"]: tag for tag in server.api.get("/api/tags/?limit=5000").json["results"]}

    made = server.api.post("/api/tags/", {"name": "Not yet"})
    assert (made.status, made.json) == (201, listed()["Not-yet"])
    assert server.api.post("/api/tags/", **multipart(("name", "NOT-YET"))).json == made.json
    assert list(server.api.post("/api/tags/", {"example": "x"}).json) == ["name"]
    path = f"/api/tags/{made.json['id']}/"
    assert server.api.get(path).json == made.json
    assert server.api.get(f"{BOOKMARKS}{made.json['id']}/").status == 404

    bookmark = save(server, tag_names=["not-yet", "former"])
    server.api.post("/v1/tags/rename", {"from": "former", "to": "not-yet"})
    assert "former" not in listed()
    assert (server.api.delete(path).status, server.api.get(path).status) == (204, 404)
    assert server.api.get(path_of(bookmark)).json["tag_names"] == []


def test_a_save_only_token_works_and_learns_nothing(server):
    known = save(server, title="Secret", notes="secret", tag_names=["secret"], date_added="2004-01-01")
    token = token_of(server, "save")
    for path in (BOOKMARKS, BOOKMARKS + "archived/", "/api/tags/"):
        assert server.api.get(path, token=token).json["count"] == 0
    assert check(server, known["url"], token=token)["bookmark"] is None
    assert server.api.get(path_of(known), token=token).status == 403

    echo = save(server, known["url"], token=token, notes="", tag_names=["more"])
    assert (echo["title"], echo["notes"], echo["tag_names"]) == ("", "", ["more"])
    assert echo["date_added"] > known["date_added"]
    after = server.api.get(path_of(known)).json
    assert (after["notes"], after["tag_names"]) == ("secret", ["more", "secret"])


def test_a_read_only_token_changes_nothing(server):
    bookmark, token = save(server), token_of(server, "read")
    assert server.api.get(path_of(bookmark), token=token).json == bookmark
    assert server.api.post(BOOKMARKS, {"url": new_url()}, token=token).status == 403
    assert server.api.delete(path_of(bookmark), token=token).status == 403


def test_a_write_is_never_merely_accepted(server):
    hurried = {"headers": {"Prefer": "respond-async"}}
    assert server.api.post(BOOKMARKS, {"url": new_url()}, **hurried).status == 201
    with server.paused("materializer"):
        answer = server.api.post(BOOKMARKS, {"url": new_url()})
    assert (answer.status, list(answer.json)) == (503, ["detail"])


def test_sharing_is_off_by_default(server):
    bookmark = save(server, shared=True)
    assert bookmark["shared"] is server.api.patch(path_of(bookmark), {"shared": True}).json["shared"] is False

    url = new_url()
    server.save(url, visibility="public")
    assert save(server, url, shared=False)["shared"] is True
    assert server.api.get(BOOKMARKS + "shared/", token=None).json["count"] == 0


def test_strangers_see_no_note(fetching, site):
    url = site.add("/shared", PAGE).replace("://", "://me:hunter2@")
    bookmark = save(fetching, url, title="For all", notes="whisper", tag_names=["open"], shared=True)
    save(fetching, site.add("/private", PAGE), title="For me")
    save(fetching, site.add("/tried", PAGE), token=token_of(fetching, "save"), shared=True)

    def strangers(**params):
        return fetching.api.get(BOOKMARKS + "shared/", params=params, token=None)

    [shown] = strangers().json["results"]
    assert (shown["title"], shown["tag_names"]) == ("For all", ["open"])
    assert not re.search("whisper|hunter2", strangers().text)
    assert (strangers(q="whisper").json["count"], strangers(q="ALL").json["count"]) == (0, 1)
    assert fetching.api.get(BOOKMARKS + "shared/").json["results"][0]["notes"] == "whisper"
    fetching.api.patch(path_of(bookmark), {"shared": False})
    assert strangers().json["count"] == 0


def test_check_reads_the_page_and_records_nothing(fetching, site, make_site):
    url = site.add("/look", PAGE)
    assert check(fetching, url) == {"bookmark": None, "auto_tags": [], "metadata": {
        "url": url, "title": "Moss on walls", "description": "Why it likes the north side",
        "preview_image": None}}
    with fetching.nats() as nats:
        assert not any(url.encode() in message.body for message in nats.messages())

    guarded = make_site("127.0.0.2")
    detour = site.add("/detour", lambda request: Reply("", 302, {"Location": guarded.url("/")}))
    for refused in (guarded.add("/", PAGE), detour, "chrome://newtab/"):
        assert check(fetching, refused)["metadata"]["title"] is None
    assert guarded.requests == []


def test_a_save_gets_the_pages_title_which_stays_the_pages(fetching, site):
    bookmark = fetching.api.post(BOOKMARKS, {"url": site.add("/untitled", PAGE)}).json
    assert (bookmark["title"], bookmark["description"]) == ("Moss on walls", "Why it likes the north side")
    assert check(fetching, bookmark["url"])["bookmark"] == bookmark
    shown = {key: bookmark[key] for key in ("url", "title", "description")}
    assert fetching.api.request("PUT", path_of(bookmark), shown).status == 200
    own = fetching.sql("select user_title, description from links where url = %s", bookmark["url"])
    assert own == [("", "")]


def form_for(stack, url, **options):
    """What the extension fills its form with."""
    found = check(stack, url, **options)
    return {key: (found["bookmark"] or found["metadata"])[key] for key in ("title", "description")}


def texts(stack, url):
    """The title that shows, and the user's own title and description."""
    return stack.sql("select title, user_title, description from links where url = %s", url)[0]


def fetch_again(stack, url, title):
    [link] = stack.sql("select subject_id from links where url = %s", url)
    assert stack.api.post("/v1/redo", {"task": "fetch", "subject_ids": [link.subject_id]}).status < 300
    query = "select from link_content where subject_id = %s and title = %s"
    wait_for(lambda: stack.sql(query, link.subject_id, title), "the fetch")


@pytest.mark.parametrize("scope", ["full", "save"])
def test_what_check_showed_stays_the_pages_even_if_the_fetch_fails(fetching, site, scope):
    token = token_of(fetching, scope)
    form = form_for(fetching, url := site.add("/", PAGE), token=token)
    site.add("/", status=404)
    assert save(fetching, url, token, **form)["title"] == "Moss on walls"
    wait_for(lambda: fetching.sql("select from links where url = %s and status = 'error'", url), "the 404")
    assert texts(fetching, url) == ("Moss on walls", "", "")

    form = form_for(fetching, url)
    site.add("/", PAGE.replace("Moss on walls", "Moss on roofs"))
    fetch_again(fetching, url, "Moss on roofs")
    save(fetching, url, **form)
    assert texts(fetching, url) == ("Moss on roofs", "", "")


def test_what_was_typed_into_the_form_is_the_users(fetching, site):
    form = form_for(fetching, url := site.add("/", PAGE))
    save(fetching, url, **form | {"title": "Mine"})
    fetch_again(fetching, url, "Moss on walls")
    assert texts(fetching, url) == ("Mine", "Mine", "")
    save(fetching, url, **form | {"description": "My words"})
    assert texts(fetching, url) == ("Moss on walls", "Moss on walls", "My words")

    save(fetching, unchecked := site.add("/other", PAGE), **form)
    assert texts(fetching, unchecked) == ("Moss on walls", "Moss on walls", form["description"])


def test_a_link_saved_while_the_form_was_open_gets_its_title(fetching, site):
    form = form_for(fetching, url := site.add("/", PAGE))
    site.add("/", status=404)
    fetching.save(url)
    save(fetching, url, **form)
    assert texts(fetching, url) == ("Moss on walls", "", "")


def test_every_ingest_knows_what_another_showed(fetching, site):
    forms = {url: form_for(fetching, url) for url in [site.add("/before-it-started", PAGE)]}
    with replica(fetching) as other:
        wait_for(lambda: other.get("/readyz").status == 200, "the replica")
        forms |= {url: form_for(fetching, url) for url in [site.add("/after", PAGE)]}
        for url, form in reversed(forms.items()):
            assert other.post(BOOKMARKS + "?disable_scraping", {"url": url, **form}).status == 201
            assert texts(fetching, url) == ("Moss on walls", "", "")


def test_singlefile(server):
    url = new_url()
    answer = server.api.post(BOOKMARKS + "singlefile/", **multipart(("url", url), ("file", PAGE)))
    assert (answer.status, check(server, url)["bookmark"]["title"]) == (201, "Moss on walls")
    assert list(server.api.post(BOOKMARKS + "singlefile/", **multipart(("url", url))).json) == ["error"]


def test_forgetting_leaves_no_name_behind(server):
    kept, gone = save(server, tag_names=["common"]), save(server, tag_names=["common", "telling"])
    [(subject_id,)] = server.sql("select subject_id from numbers where number = %s", gone["id"])
    assert server.api.post("/v1/forget", {"subject_id": subject_id}).status == 200
    left = {row.subject_id for row in server.sql("select subject_id from numbers")}
    assert left & {subject_id, "tag:telling", "tag:common"} == {"tag:common"}
    assert server.api.get(path_of(kept)).json == kept


def find_clash():
    """Two tags whose first choice of id is the same."""
    taken = {}
    for name in map("t{}".format, itertools.count()):
        if (twin := taken.setdefault(first_choice(f"tag:{name}"), name)) != name:
            return twin, name


@pytest.mark.parametrize("together", [True, False])
def test_on_a_clash_the_later_takes_the_next_id(make_stack, together):
    stack = make_stack(without=["fetcher", "enricher"])
    later, earlier = find_clash()
    for names in [[earlier, later], [later]] if together else [[earlier], [later], [later, earlier]]:
        save(stack, tag_names=names)
    number = first_choice(f"tag:{earlier}")
    assert {tag["name"]: tag["id"] for tag in stack.api.get("/api/tags/").json["results"]} == {
        earlier: number, later: number + 1}
    assert stack.api.get(f"/api/tags/{number + 1}/").json["name"] == later


def test_a_clash_ends_alike_in_any_order_of_arrival(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    earlier, later = find_clash()
    with stack.nats() as nats:
        for tag, received_at in (later, "2024-01-02T00:00:00Z"), (earlier, "2024-01-01T00:00:00Z"):
            event = {"event_type": "link.added", "received_at": received_at,
                     "payload": {"url": f"https://example.com/{tag}", "tags": [tag]}}
            nats.publish("life.live.link.added", stack.cli("encode", input=json.dumps(event).encode()).stdout)
            wait_for(lambda: stack.sql("select 1 from numbers where subject_id = %s", f"tag:{tag}"))
    number = first_choice(f"tag:{earlier}")
    assert {tag["name"]: tag["id"] for tag in stack.api.get("/api/tags/").json["results"]} == {
        earlier: number, later: number + 1}


def test_ids_and_tokens_survive_a_recovery_on_a_blank_machine(make_stack, tmp_path):
    old, new = (make_stack(without=["fetcher", "enricher"]) for _ in range(2))
    kept, revoked = token_of(old, "read"), token_of(old, "full")
    old.api.delete("/v1/tokens/" + old.api.get("/v1/token", token=revoked).json["name"])
    save(old, tag_names=list(find_clash()))
    old.cli("backup", tmp_path / "log")
    new.cli("recover", tmp_path / "log")
    new.cli("rebuild")
    for path in (BOOKMARKS, "/api/tags/"):
        assert new.api.get(path, token=kept).json == old.api.get(path).json
    assert new.api.get(BOOKMARKS, token=revoked).status == 401


def test_saves_that_come_together_each_get_their_own_bookmark(server):
    urls = [new_url() for _ in range(24)]
    known = {url: save(server, url, notes=url)["id"] for url in urls[1::3]}
    with ThreadPoolExecutor(len(urls)) as pool:
        answers = list(pool.map(lambda url: save(server, url, title=url), urls))
    assert len({answer["id"] for answer in answers}) == len(urls)
    for url, answer in zip(urls, answers):
        assert (answer["url"], answer["title"], answer["notes"]) == (url, url, url if url in known else "")
        assert answer["id"] == known.get(url, answer["id"])
