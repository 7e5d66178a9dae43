"""One vocabulary: listing, renaming and merging."""
import json

import pytest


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


def test_a_removed_tag_stays_away_under_any_name(library):
    link = library.save("https://example.com/1")
    enrich(library, link, "ml", "gardens")
    library.cli("tags", "rename", "ml", "machine-learning")
    assert library.api.patch(f"/v1/links/{link}", {"tags": ["mine"]}).json["tags"] == ["mine"]
    enrich(library, link, "ml", "Machine Learning", "garden", "moss")
    assert tags(library, link) == (["mine"], ["mine", "moss"])
