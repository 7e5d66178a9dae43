"""One vocabulary: listing, renaming and merging."""
import json

import pytest

from harness import run_cli, wait_for
from library import ids, merge


@pytest.fixture
def library(make_stack):
    return make_stack(without=["fetcher", "enricher"])


def enrich(stack, subject_id, *tags):
    event = {"event_type": "enrichment.completed", "subject_id": subject_id, "payload": {"tags": tags}}
    assert stack.api.post("/v1/events", event).status == 201


def counts(stack):
    return {tag["name"]: (tag["links"], tag["user_links"])
            for tag in map(json.loads, stack.cli("tags", "--json").stdout.splitlines())}


def tags(stack, subject_id):
    link = stack.api.get(f"/v1/links/{subject_id}").json
    return link["user_tags"], link["tags"]


def test_counts_follow_every_change(library):
    one = library.save("https://example.com/1", tags=["Slow Living"])
    two = library.save("https://example.com/2")
    enrich(library, one, "slow-living", "moss")
    enrich(library, two, "slow-living", "fern")
    assert counts(library) == {"Slow Living": (2, 1), "moss": (1, 0), "fern": (1, 0)}
    enrich(library, two, "moss")
    library.api.delete(f"/v1/links/{one}")
    assert counts(library) == {"moss": (1, 0)}


def test_rename_merge_and_rename_back(library):
    one = library.save("https://example.com/1", tags=["ml", "AI"])
    two = library.save("https://example.com/2", tags=["machine-learning"])
    library.cli("tags", "merge", "ml", "ai", "machine-learning")
    assert tags(library, one) == (["machine-learning"], ["machine-learning"])
    assert counts(library) == {"machine-learning": (2, 2)}

    three = library.save("https://example.com/3")
    enrich(library, three, "ML", "moss")
    library.cli("tags", "rename", "machine learning", "ML")
    assert tags(library, two) == (["ML"], ["ML"]) and tags(library, three) == ([], ["ML", "moss"])
    assert counts(library) == {"ML": (3, 2), "moss": (1, 0)}
    assert "no link has" in library.cli("tags", "rename", "mosss", "x", status=1).stderr
    library.cli("tags", "rename", "moss", status=2)

    def within_a_search():
        found = library.api.get("/v1/tags", params={"q": "is:unread"}).json["items"]
        return [(tag["name"], tag["links"], tag["user_links"]) for tag in found]

    enrich(library, two, "moss")
    assert within_a_search() == [("ML", 3, 2), ("moss", 2, 0)]
    merge(library, three, "https://example.com/2")
    assert within_a_search() == [("ML", 2, 2), ("moss", 1, 0)]


def test_a_removed_tag_stays_away_under_any_name(library):
    link = library.save("https://example.com/1")
    enrich(library, link, "ml", "gardens")
    library.cli("tags", "rename", "ml", "machine-learning")
    assert library.api.patch(f"/v1/links/{link}", {"tags": ["mine"]}).json["tags"] == ["mine"]
    enrich(library, link, "ml", "Machine Learning", "garden", "moss")
    assert tags(library, link) == (["mine"], ["mine", "moss"])


def test_a_name_is_itself_again_after_a_rename(library):
    old, snake, machines = (library.save(f"https://example.com/{n}", tags=tags)
                            for n, tags in enumerate([["python"], ["snake"], []]))
    library.cli("tags", "rename", "python", "programming")
    enrich(library, machines, "python")
    typed = library.save("https://example.com/typed", tags=["python"], visibility="public")
    library.api.patch(f"/v1/links/{old}", {"add_tags": ["Python"]})
    assert tags(library, old)[0] == ["programming", "Python"]
    library.api.patch(f"/v1/links/{old}", {"remove_tags": ["python"]})
    library.cli("tags", "rename", "snake", "python")
    assert counts(library) == {"programming": (2, 1), "python": (2, 2)}
    assert set(ids(library, "#python")) == {snake, typed} and set(ids(library, "#programming")) == {old, machines}
    assert "typed" in library.api.get("/public?tag=python").text
    assert "typed" not in library.api.get("/public?tag=programming").text

    for names in ("python", "third"), ("programming", "python"), ("third", "programming"):
        library.cli("tags", "rename", *names)
    assert set(ids(library, "#programming")) == {snake, typed} and set(ids(library, "#python")) == {old, machines}
    assert set(ids(library, "#python", as_of="2999-01-01")) == {old, machines}
    library.cli("rebuild", "--check")


def test_a_merge_is_undone(library):
    one = library.save("https://example.com/1", tags=["moss", "fern"])
    two = library.save("https://example.com/2", tags=["lichen"])
    library.cli("tags", "merge", "moss", "lichen", "fern")
    later = library.save("https://example.com/3", tags=["fern"])
    assert library.cli("tags", "undo", "moss").stdout == "moss is no longer fern\n"
    assert counts(library) == {"fern": (3, 3), "moss": (1, 1)}
    library.cli("tags", "undo")
    assert [tags(library, link)[0] for link in (one, two, later)] == [["moss", "fern"], ["lichen"], ["fern"]]
    assert "no rename" in library.cli("tags", "undo", status=1).stderr


def test_a_rename_that_arrives_late_moves_only_what_came_before_it(library):
    early = library.save("https://example.com/1", tags=["moss"])
    rename = run_cli("encode", input=b'{"event_type": "tag.renamed", "payload": {"from": "moss", "to": "fern"}}').stdout
    late = library.save("https://example.com/2", tags=["moss"])
    with library.nats() as nats:
        nats.publish("life.live.tag.renamed", rename)
    wait_for(lambda: tags(library, early)[0] == ["fern"])
    assert tags(library, late)[0] == ["moss"]
    library.cli("rebuild", "--check")


def test_linkding_lists_the_users_tags_first(library):
    enrich(library, library.save("https://example.com/1", tags=["zebra"]), *(f"a{n}" for n in range(120)))
    assert library.api.get("/api/tags/").json["results"][0]["name"] == "zebra"
