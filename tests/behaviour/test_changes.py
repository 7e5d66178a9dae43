"""What the app asks of the API: undoing any change, views apart from the query, places and changes made offline."""
import itertools

import pytest

from library import add, emit, entries, ids, merge

numbers = itertools.count()


@pytest.fixture(scope="module")
def home(make_module_stack):
    stack = make_module_stack(without=["fetcher", "enricher"])
    yield stack
    stack.cli("rebuild", "--check")


def new_url():
    return f"https://example.com/{next(numbers)}"


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def undo(stack, answer):
    for _ in range(2):
        assert stack.api.post(f"/v1/changes/{answer.headers['Lifestream-Change']}/undo").status == 200


def test_an_undo_takes_back_one_change_and_no_other(home):
    link = home.save(new_url(), title="First", tags=["kept"], visibility="unlisted")
    before = entry(home, link)
    change = home.api.patch(f"/v1/links/{link}", {"title": "Second", "tags": ["new"], "visibility": "private"})
    home.api.patch(f"/v1/links/{link}", {"pinned": True})
    undo(home, change)
    after = entry(home, link)
    assert {key for key in after if after[key] != before[key]} == {"pinned", "modified_at"}
    undo(home, home.api.delete(f"/v1/links/{link}"))
    undo(home, home.api.post("/v1/tags/rename", {"from": "kept", "to": "lost"}))
    assert ids(home, "#kept") == [link] and entry(home, link)["tags"] == ["kept"]
    assert home.api.post("/v1/changes/nonsense/undo").status == 404


def test_a_save_and_a_highlight_are_undone(home):
    url = new_url()
    undo(home, home.api.post("/v1/links", {"url": url}))
    assert home.api.get("/v1/links/find", params={"url": url}).json == {"url": url, "entry": None}
    link = home.save(url)
    assert home.api.get("/v1/links/find", params={"url": f"See {url}\nShared"}).json["entry"]["subject_id"] == link

    anchor = {"prefix": "green ", "suffix": " grows"}
    added = home.api.post("/v1/annotations", {"link_subject_id": link, "quote": "moss", **anchor})
    undo(home, home.api.delete(f"/v1/annotations/{added.json['subject_id']}"))
    assert [each["anchor"] for each in entry(home, link)["annotations"]] == [anchor]
    undo(home, added)
    assert entry(home, link)["annotations"] == []


def test_all_but_one_are_changed_and_restored(home):
    home.api.post("/v1/events", [{"event_type": "link.added", "payload": {
        "url": new_url(), "tags": ['5" disk'], "read": n % 2 == 0}} for n in range(126)])
    spared = entries(home, tag='5" disk', within="is:unread")[0]["subject_id"]
    change = home.api.post("/v1/links/bulk", {"q": "", "tags": ['5" disk'], "except": [spared], "expect": 125,
                                              "action": "edit", "changes": {"read": True}})
    assert ids(home, tag='5" disk', within="is:unread") == [spared]
    undo(home, change)
    assert home.api.get("/v1/links/count", params={"tag": '5" disk', "within": "is:unread"}).json["count"] == 63


def test_a_view_holds_whatever_is_typed_and_counts_its_own_tags(home):
    pinned = add(home, new_url(), "2020-01-01", title="Lichen", tags=["view", "old"], archived=True)
    add(home, new_url(), "2021-01-01", title="Lichen", tags=["view"])
    assert ids(home, "foo) or lichen", within="is:archived") == [pinned]

    def counts(**params):
        return {tag["name"]: tag["links"] for tag in home.api.get("/v1/tags", params=params).json["items"]}

    assert counts(within="is:archived") == counts(as_of="2020-06-01") == {"view": 1, "old": 1}
    assert home.api.get("/v1/tags/find", params={"name": "#VIEW"}).json["tag"]["links"] == 2


def test_the_last_place_to_be_reached_counts(home):
    url = new_url()
    link, other = home.save(url), home.save(new_url())
    merge(home, other, url)
    modified = entry(home, link)["modified_at"]
    for time, progress in ("2026-01-02", 0.5), ("2026-01-01", 0.25):
        assert home.api.request("PUT", f"/v1/links/{link}/place", {"progress": progress, "text": f"at {progress}"},
                                headers={"Lifestream-Made-At": time}).status == 204
    shown = entry(home, other)
    assert (shown["progress"], shown["place"], shown["modified_at"]) == (0.5, "at 0.5", modified)
    assert home.api.request("PUT", f"/v1/links/{link}/place", {"progress": 2}).status == 400


def test_a_queued_save_keeps_its_own_time(home):
    answer = home.api.post("/v1/links", {"url": new_url(), "title": " \u00a0"},
                           headers={"Lifestream-Made-At": "2026-05-01T08:00:00Z"})
    saved = entry(home, answer.json["subject_id"])
    assert (saved["saved_at"], saved["title"]) == ("2026-05-01T08:00:00.000000Z", "")
    assert home.api.post("/v1/links", {"url": new_url()}, headers={"Lifestream-Made-At": "soon"}).status == 400


def test_a_link_that_waits_for_a_retry_is_among_the_failed(home):
    link = home.save(new_url())
    emit(home, "work.deferred", link, task="fetch", reason="down", attempts=1, retry_at="2100-01-01T00:00:00Z")
    assert [(each["subject_id"], each["retry_at"][:4]) for each in entries(home, "is:failed")] == [(link, "2100")]
