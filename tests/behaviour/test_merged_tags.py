"""A tag that the user took off one link stays off its entry, though no rule is set up."""
import pytest
from harness import wait_for
from library import add, emit, merge, written


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher", "connector"], automator=True)


def tags(stack, link):
    return stack.api.get(f"/v1/links/{link}").json["tags"]


def wait_tags(stack, link, *wanted):
    wait_for(lambda: sorted(tags(stack, link)) == sorted(wanted), lambda: f"{wanted}, not {tags(stack, link)}")


def tagged(stack, url, *machines, **fields):
    link = add(stack, url, text="Moss grows on north walls.", **fields)
    emit(stack, "enrichment.completed", link, tags=machines, model_version="test")
    return link


def remove(stack, link, *names):
    return written(stack, stack.api.patch(f"/v1/links/{link}", {"remove_tags": names})).headers["Lifestream-Change"]


def test_a_machines_tag_goes_at_the_merge_and_returns_with_an_undo(stack, nowhere):
    page = tagged(stack, nowhere + "page", "moss", "walls", tags=["mine"])
    emit(stack, "findings.reported", page, agent="botanist", tags=["lichen"])
    moved = tagged(stack, nowhere + "moved", "moss", "lichen", "mine")
    change = remove(stack, moved, "moss", "lichen", "mine")
    assert sorted(tags(stack, page)) == ["lichen", "mine", "moss", "walls"]

    merge(stack, moved, nowhere + "page")
    wait_tags(stack, moved, "mine", "walls")

    written(stack, stack.api.post(f"/v1/changes/{change}/undo"))
    assert sorted(tags(stack, moved)) == ["lichen", "mine", "moss", "walls"]
    written(stack, stack.api.post(f"/v1/links/{moved}/split"))
    assert sorted(tags(stack, page)) == ["lichen", "mine", "moss", "walls"]


def test_it_goes_under_a_new_name_and_when_the_link_leaves_the_trash(stack, nowhere):
    moved = tagged(stack, nowhere + "trashed", "fern")
    remove(stack, moved, "fern")
    merge(stack, moved, nowhere + "kept")
    written(stack, stack.api.delete(f"/v1/links/{moved}"))
    page = tagged(stack, nowhere + "kept", "bracken", "shade")
    tagged(stack, nowhere + "another", "fern")
    written(stack, stack.api.post("/v1/tags/rename", {"from": "fern", "to": "bracken"}))

    written(stack, stack.api.post(f"/v1/links/{moved}/restore"))
    wait_tags(stack, page, "shade")

    written(stack, stack.api.patch(f"/v1/links/{page}", {"add_tags": ["bracken"]}))
    wait_tags(stack, page, "bracken", "shade")


def test_the_diary_tells_of_the_removal_once_and_on_its_own_day(stack, nowhere):
    page = tagged(stack, nowhere + "old", "ivy", "oak", at="2019-01-01T09:00Z", title="Ivy")
    moved = tagged(stack, nowhere + "older", "ivy", at="2019-01-02T09:00Z")
    emit(stack, "link.edited", moved, "2019-03-01T09:00Z", remove_tags=["ivy"], pinned=True)
    merge(stack, moved, nowhere + "old")
    wait_tags(stack, page, "oak")

    [line] = stack.api.get("/v1/days/2019-03-01?zone=UTC").json["items"]
    assert (line["title"], line["detail"]) == ("Ivy", "pinned, removed #ivy")
    assert stack.sql("select distinct (occurred_at at time zone 'UTC')::date::text as day from events"
                     " where subject_id = %s and event_type = 'link.edited'", page) == [("2019-03-01",)]
