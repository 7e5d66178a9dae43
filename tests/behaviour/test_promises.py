"""A change that is answered takes effect, and nothing is published or destroyed but by the owner's own act."""
import datetime
import itertools
import random
import re

import pytest

from harness import SERVICES, wait_for
from harness.tables import in_step
from library import add, emit, entries, merge

numbers = itertools.count()


@pytest.fixture(scope="module")
def home(make_module_stack):
    stack = make_module_stack({"LIFESTREAM_LINKDING_SHARING": "on"}, without=["fetcher", "enricher"])
    stack.saver = stack.api.post("/v1/tokens", {"name": "saver", "scope": "save"}).json["token"]
    yield stack
    stack.cli("rebuild", "--check")


def new_url():
    return f"https://example.com/{next(numbers)}/"


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def seen_by_visitors(stack, **params):
    return "".join(stack.api.get(path, params=params, token=None).text
                   for path in ("/public", "/public/feed.atom", "/api/bookmarks/shared/"))


def now():
    return datetime.datetime.now(datetime.timezone.utc).isoformat()


def test_dates_in_the_future_stay_on_top_of_nothing(home):
    emit(home, "reading.recorded", at="2106-02-07T06:28:15Z", location="attic", celsius=-40)
    emit(home, "reading.recorded", location="attic", celsius=12)
    assert [sensor["celsius"] for sensor in home.api.get("/v1/sensors").json["items"]] == [12]

    add(home, new_url(), "9999-01-01T00:00:00Z", visibility="public")
    last = add(home, new_url())
    assert max(re.findall("<updated>([^<]*)", home.api.get("/public/feed.atom").text)) <= now()
    assert entries(home)[0]["subject_id"] == last


@pytest.mark.parametrize("method, path, body", [
    ("PATCH", "/v1/links/{link}", {"tags": ["new"]}),
    ("POST", "/v1/links/bulk", {"action": "trash", "q": "#{tag}", "expect": 1}),
    ("POST", "/v1/tags/rename", {"from": "{tag}", "to": "renamed"})])
def test_a_repeat_is_answered_as_the_first_was(home, method, path, body):
    tag = f"tag{next(numbers)}"
    link = home.save(new_url(), tags=[tag])
    body = {key: value.format(tag=tag) if isinstance(value, str) else value for key, value in body.items()}
    first, second = (home.api.request(method, path.format(link=link), body, headers={"Idempotency-Key": tag})
                     for _ in range(2))
    assert (second.status, second.json) == (200, first.json)
    assert home.api.patch(f"/v1/links/{link}", {"tags": ["other"]}, headers={"Idempotency-Key": tag}).status == 422


def test_only_links_that_move_are_counted(home):
    links = [home.save(new_url()) for _ in range(2)]
    home.api.delete(f"/v1/links/{links[0]}")
    assert home.api.post("/v1/links/bulk", {"action": "trash", "subject_ids": links}).json["links"] == 1
    assert home.api.post("/v1/links/bulk", {"action": "trash", "q": "is:trashed", "dry_run": True}).json["links"] == 0


def import_file(stack, text):
    return stack.api.post("/v1/imports", body=text).json["correlation_id"]


def undo(stack, import_id):
    assert stack.api.post(f"/v1/imports/{import_id}/undo").status == 200


def test_an_undo_leaves_what_another_import_holds(home):
    only_a, both, only_b = (
        '{"url": "%s", "user_tags": ["overlap"], "user_title": "%s",'
        ' "annotations": [{"quote": "%s"}]}\n' % (new_url(), name, name) for name in ("A", "both", "B"))

    def standing(**params):
        found = [home.api.get(f"/v1/links/{each['subject_id']}", params=params).json
                 for each in entries(home, "#overlap", **params)]
        assert all([each["title"]] == [note["quote"] for note in each["annotations"]] for each in found)
        return sorted(each["title"] for each in found)

    a, b, subset = (import_file(home, text) for text in (only_a + both, both + only_b, both))
    assert import_file(home, only_a + both) is None and import_file(home, both) is None
    then = now()
    undo(home, a)
    assert standing() == ["B", "both"]
    undo(home, b)
    assert standing() == ["both"]
    undo(home, subset)
    assert standing() == [] and home.sql("select 1 from annotations") == []
    assert standing(as_of=then) == ["A", "B", "both"] and standing(as_of=now()) == []
    import_file(home, both)
    assert standing() == ["both"] and standing(as_of=then) == ["A", "B", "both"]


@pytest.mark.parametrize("visibility", ["public", "unlisted"])
def test_a_trashed_link_comes_back_private(home, visibility):
    for token in home.token, home.saver:
        url = new_url()
        link = home.save(url, visibility=visibility)
        address = entry(home, link)["share_url"]
        home.api.delete(f"/v1/links/{link}")
        home.api.post("/v1/links", {"url": url}, token=token)
        assert (entry(home, link)["trashed"], entry(home, link)["visibility"]) == (False, "private")
        assert url not in seen_by_visitors(home) and home.api.get(address).status == 404


def test_a_save_token_only_adds_a_note_and_tags(home):
    url = new_url()
    link = add(home, url, text="The page.", title="Mine", description="Mine too", visibility="public")
    before, seen = entry(home, link), seen_by_visitors(home)
    theirs = {"url": url, "title": "Spam", "description": "Spam", "pinned": True, "read": True, "archived": True}
    home.api.post("/v1/links", theirs | {"note": "A note", "tags": ["spam"], "occurred_at": "2001-01-01",
                                         "html": "<title>Spam</title>" + "<p>Spam is sold by the tin.</p>" * 9},
                  token=home.saver)
    home.api.post("/v1/events", {"event_type": "link.added", "payload": theirs, "metadata": {"token_scope": "full"}},
                  token=home.saver)
    home.api.post("/api/bookmarks/", {"url": url, "title": "Spam", "is_archived": True}, token=home.saver)
    after = entry(home, link)
    assert {key for key in after if after[key] != before[key]} == {
        "note", "tags", "user_tags", "modified_at", "needs_approval"}
    assert len(home.api.get(f"/v1/links/{link}/versions").json["items"]) == 1
    assert seen_by_visitors(home) == seen and url not in home.api.get("/public?tag=spam").text
    home.cli("edit", link, "--approve")
    assert url in home.api.get("/public?tag=spam").text


def test_sharing_an_entry_never_shows_a_private_member(home):
    """Random changes to entries whose first member is private and whose second was shared."""
    generator = random.Random(3)
    for round in range(6):
        url, secret_url = new_url(), f"https://sho.rt/secret{round}"
        secret = add(home, secret_url, "2020-01-01", title="secret title", tags=["secret"])
        shared = add(home, url, title="Shown", visibility="public")
        merge(home, secret, url)
        for visibility in generator.choices(["public", "unlisted"], k=3):
            named = generator.choice([secret, shared])
            generator.choice([
                lambda: home.api.patch(f"/v1/links/{named}", {"visibility": visibility, "read": True}),
                lambda: home.cli("edit", "--search", url, "--visibility", visibility, "--yes")])()
            assert entry(home, secret)["visibility"] == visibility
            assert "secret" not in seen_by_visitors(home) + home.api.get(entry(home, secret)["share_url"]).text
        home.api.patch(f"/v1/links/{secret}", {"visibility": "private"})
        home.api.patch(f"/v1/links/{shared}", {"visibility": "public"})
        assert url in seen_by_visitors(home) and "secret" not in seen_by_visitors(home)


@pytest.mark.parametrize("format", ["csv", "html", "jsonl"])
def test_an_export_imported_with_its_visibility_shows_no_more(home, format):
    url, inbox_url = new_url(), new_url()
    secret = add(home, new_url() + "secret", "2020-01-01", title="secret title", tags=["secret"], note=format)
    shared = add(home, url, title="Shown", visibility="public")
    merge(home, secret, url)
    inbox = add(home, inbox_url, visibility="public", note=format)
    emit(home, "content.fetched", inbox, title="secret inbox", text_content="Text", supplied=True)
    exported = home.api.get("/v1/export", params={"format": format, "q": format}).body
    for link in shared, inbox:
        home.cli("forget", "--yes", link)

    home.api.post("/v1/imports", body=exported, params={"keep_visibility": "true"})
    assert entry(home, secret)["title"] == "secret title" and entry(home, inbox)["title"] == "secret inbox"
    assert url in seen_by_visitors(home) and "secret" not in seen_by_visitors(home)


def test_an_older_materializer_leaves_newer_folds_alone(make_stack):
    stack = make_stack(without=["fetcher", "enricher"])
    wait_for(lambda: in_step(stack))
    stack.restart(without=SERVICES)
    stack.sql("update checkpoint set fold_version = 999, newest_fold = 999")
    stack.stop()
    stack.without = {"fetcher", "enricher"}
    stack.launch()
    wait_for(lambda: "a newer release has taken over" in stack.log)
    assert "being rebuilt" not in stack.log
