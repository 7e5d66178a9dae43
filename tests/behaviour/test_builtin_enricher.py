"""The enricher with no model configured."""
from harness import wait_for
from mock_model import article


def test_links_get_tags_summaries_and_a_language_from_one_vocabulary(stack, site):
    first = stack.wait_link(stack.save(site.add("/first", article("first")), tags=["North Walls"]))
    assert {"gardening", "moss"} <= set(first["tags"])
    [result] = stack.sql("select * from link_metadata")
    assert 3 <= len(result.tags) <= 7
    assert result.language == "en" and result.model_version.startswith("builtin")
    assert result.summary_short.startswith("Moss number") and result.summary_long.endswith("alone.")

    assert stack.api.post("/v1/tags/rename", {"from": "gardening", "to": "Allotment"}).status < 300
    second = stack.wait_link(stack.save(site.add("/second", article("second"))))
    assert {"North Walls", "Allotment"} <= set(second["tags"]) and "gardening" not in second["tags"]
    assert second["user_tags"] == []
    assert not stack.sql("select subject_id from work")

    stack.api.patch(f"/v1/links/{second['subject_id']}", {"remove_tags": ["moss", "Allotment"]})
    stack.wait_ledger()
    short = stack.save(site.add("/short", status=301, headers={"Location": site.url("/second")}))
    wait_for(lambda: stack.sql("select from link_metadata where subject_id = %s", short), "the merged link's tags")
    merged = stack.wait_link(short)
    assert len(merged["members"]) == 2 and not {"moss", "Allotment"} & set(merged["tags"])

    private = "Divorce lawyer. Ask the divorce lawyer about custody."
    url = site.add("/lichen.png", b"\x89PNG\r\n\x1a\n", headers={"Content-Type": "image/png"})
    image = stack.wait_link(stack.save(url, note=private, description=private))
    assert image["tags"] == ["image", "lichen"] and not image["summary_short"]
