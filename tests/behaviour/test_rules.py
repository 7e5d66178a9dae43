"""Rules act once on each link that comes to match, and give way to the user."""
import json
import uuid
from urllib.parse import urlsplit

import pytest
from harness import wait_for
from library import add, count, merge, written


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher", "connector"], automator=True)


def make_rule(stack, q, name="", **changes):
    return written(stack, stack.api.post("/v1/rules", {"q": q, "name": name, "changes": changes})).json["subject_id"]


def edit(stack, link, **changes):
    return written(stack, stack.api.patch(f"/v1/links/{link}", changes)).headers["Lifestream-Change"]


def undo(stack, change):
    written(stack, stack.api.post(f"/v1/changes/{change}/undo"))


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def edits_by(stack, rule):
    """The links that it has edited, one for each event."""
    rows = stack.sql("select subject_id from events where payload ->> 'rule_id' = %s", rule)
    return sorted(row.subject_id for row in rows)


def wait_edits(stack, rule, *links):
    wait_for(lambda: edits_by(stack, rule) == sorted(links), lambda: f"{links}, not {edits_by(stack, rule)}")


def settle(stack):
    """A lane is followed in order, so once a new link has had its turn, the live events before it have too."""
    host = f"{uuid.uuid4().hex}.example"
    rule = make_rule(stack, f"site:{host}", pinned=True)
    wait_edits(stack, rule, add(stack, f"https://{host}/", skip_fetch=True))
    written(stack, stack.api.delete(f"/v1/rules/{rule}"))


def test_it_acts_once_at_a_save_a_fetch_or_a_tagging_and_the_trace_names_it(stack, keep, word):
    old, tagged = keep(title=word), keep()
    rule = make_rule(stack, word, "Filing", add_tags=["filed"], archived=True)
    saved, fetched = keep(title=word), keep(text=f"All about {word}.")
    edit(stack, old, read=True)
    edit(stack, tagged, add_tags=[word])
    wait_edits(stack, rule, saved, fetched, tagged)
    assert (entry(stack, saved)["user_tags"], entry(stack, saved)["archived"]) == (["filed"], True)

    [save] = stack.api.get(f"/v1/trace/{saved}").json["roots"]
    [effect] = [child for child in save["children"] if child["event_type"] == "link.edited"]
    assert effect["correlation_id"] == save["correlation_id"]
    assert effect["summary"] == "archived, added #filed, by the rule “Filing”"

    edit(stack, saved, archived=False, remove_tags=["filed"], title="Another")
    edit(stack, saved, title=word)
    settle(stack)
    assert edits_by(stack, rule) == sorted([saved, fetched, tagged])
    assert (entry(stack, saved)["user_tags"], entry(stack, saved)["archived"]) == ([], False)


def test_a_late_rule_gives_way_and_brings_back_nothing_forgotten(stack, keep, word):
    rule = make_rule(stack, f"#{word}", add_tags=["late", "later"], read=True)
    with stack.paused("automator"):
        link, forgotten = keep(tags=[word]), keep(tags=[word])
        edit(stack, link, read=False, remove_tags=["late"])
        written(stack, stack.api.post("/v1/forget", {"subject_id": forgotten}))
    wait_edits(stack, rule, link)
    assert (entry(stack, link)["user_tags"], entry(stack, link)["read"]) == ([word, "later"], False)


def test_rules_follow_each_other_and_renames_but_cannot_loop(stack, keep, word):
    there = make_rule(stack, f"#{word}-a", add_tags=[f"{word}-b"], remove_tags=[f"{word}-a"])
    back = make_rule(stack, f"#{word}-b", add_tags=[f"{word}-a"], remove_tags=[f"{word}-b"])
    first = keep(tags=[f"{word}-a"])
    wait_edits(stack, back, first)
    settle(stack)
    assert (edits_by(stack, there), entry(stack, first)["user_tags"]) == ([first], [f"{word}-a"])

    written(stack, stack.api.patch(f"/v1/rules/{back}", {"paused": True}))
    keep(tags=[f"{word}-b"])
    written(stack, stack.api.post("/v1/tags/rename", {"from": f"{word}-b", "to": f"{word}-c"}))
    second = keep(tags=[f"{word}-a"])
    wait_edits(stack, there, first, second)
    assert entry(stack, second)["user_tags"] == [f"{word}-c"]
    assert stack.api.get(f"/v1/rules/{there}").json["changes"]["add_tags"] == [f"{word}-c"]
    assert edits_by(stack, back) == [first]


def test_a_merged_entry_has_one_turn(stack, keep, nowhere, word):
    rule = make_rule(stack, f"#{word} moss", pinned=True)
    page, short, later = add(stack, nowhere + word, skip_fetch=True, tags=[word]), keep(), keep()
    merge(stack, short, nowhere + word, text_content="On moss.")
    wait_edits(stack, rule, page, short)
    edit(stack, page, pinned=False)
    merge(stack, later, nowhere + word, text_content="On moss.")
    settle(stack)
    assert not entry(stack, later)["pinned"]


def test_a_removed_tag_does_not_come_back_with_a_merged_link(stack, keep, nowhere, word):
    rule = make_rule(stack, word, add_tags=["filed"])
    page, later = add(stack, nowhere + word, skip_fetch=True, note=word), keep(note=word)
    wait_edits(stack, rule, page, later)
    edit(stack, page, remove_tags=["filed"])
    merge(stack, later, nowhere + word)
    wait_edits(stack, rule, page, later, later)
    another = make_rule(stack, f"#{word}", add_tags=["filed"])
    edit(stack, page, add_tags=[word])
    wait_edits(stack, another, page)
    assert entry(stack, later)["tags"] == [word]


def test_visitors_see_nothing_of_it(stack, keep, word):
    rule = make_rule(stack, word, add_tags=["confidential"], title="Confidential")
    link = keep(note=word, visibility="public")
    wait_edits(stack, rule, link)
    assert (entry(stack, link)["user_tags"], entry(stack, link)["needs_approval"]) == (["confidential"], True)
    visited = stack.api.get(urlsplit(entry(stack, link)["share_url"]).path, token=None)
    assert "onfidential" not in visited.text and visited.status == 200


@pytest.mark.parametrize("body, field", [
    ({"q": "a", "changes": {"visibility": "public"}}, "visibility"),
    ({"q": "a", "changes": {"approved": True}}, "approved"),
    ({"q": "a", "changes": {"tags": ["a"]}}, "tags"),
    ({"q": "a", "changes": {"add_tags": ["#"]}}, "add_tags"),
    ({"q": "a", "changes": {"read": "yes"}}, "read"),
    ({"q": "a", "changes": {}}, "changes"),
    ({"q": " ", "changes": {"read": True}}, "q"),
    ({"q": "is:odd", "changes": {"read": True}}, "q"),
])
def test_a_bad_rule_is_refused(stack, body, field):
    answer = stack.api.post("/v1/rules", body)
    assert (answer.status, answer.json["detail"].split(":")[0]) == (400, field)


def test_undoing_an_import_takes_its_links_and_importing_again_acts_again(stack, word):
    rule = make_rule(stack, f"site:{word}.example", add_tags=[word])
    file = f"https://{word}.example/1\nhttps://{word}.example/2\n"
    for _ in range(2):
        report = written(stack, stack.api.post("/v1/imports", body=file)).json
        wait_for(lambda: count(stack, f"#{word}") == 2)
        written(stack, stack.api.post(f"/v1/imports/{report['correlation_id']}/undo"))
        assert stack.sql("select from links where host = %s", f"{word}.example") == []
    assert len(edits_by(stack, rule)) == 4


def test_a_link_comes_to_match_by_growing_older(stack, keep, word):
    keep(tags=[word], at="2020-01-01T00:00:00Z")
    rule = make_rule(stack, f'#{word} before:"1 second ago"', archived=True)
    wait_edits(stack, rule, keep(tags=[word]))


def test_the_command_previews_and_applies_it_as_one_change(stack, keep, word):
    links = [keep(tags=[word], title=f"Link {i}") for i in range(3)]
    stack.cli("rules", "add", f"#{word} is:unread", "--read", "--name", word)
    stack.wait_ledger()
    short_id, words = stack.cli("rules").stdout.splitlines()[-1].split("  ")
    assert words == f"{word}: #{word} is:unread → mark as read"
    preview = stack.cli("rules", "preview", short_id).stdout
    assert "It finds 3 links" in preview and "  Link 2\n" in preview

    receipt = json.loads(stack.cli("rules", "apply", word, "--yes", "--json").stdout)
    wait_for(lambda: count(stack, f"#{word} is:read") == 3)
    undo(stack, receipt["correlation_id"])
    settle(stack)
    assert count(stack, f"#{word} is:read") == 0

    stack.cli("rules", "apply", word, "--yes")
    wait_for(lambda: count(stack, f"#{word} is:read") == 3)
    edit(stack, links[0], read=False)
    assert "no link" in stack.cli("rules", "apply", word, "--yes").stdout
    assert "has no action" in stack.cli("rules", "eidt", word, "--read", status=2).stderr
    stack.cli("rules", "rm", word)
    wait_for(lambda: word not in stack.cli("rules").stdout)


def test_the_screen_previews_makes_and_applies_a_rule(stack, page, keep, word):
    keep(tags=[word], title="<b>Moss</b>")
    page.go("/settings/rules")
    page.click("button", "New rule")
    page.fill("dialog input", f"#{word}")
    page.find(".rule-preview", "<b>Moss</b>")
    page.fill("dialog [aria-label='Add these tags']", f"{word}-too")
    page.click("dialog button", "Save")
    page.find(".rules li", f"add #{word}-too")
    page.click(".rules li:last-child button", "Apply…")
    page.click("dialog button", "Change 1 link")
    wait_for(lambda: count(stack, f"#{word}-too") == 1)
    page.click(".toast button", "Undo")
    wait_for(lambda: count(stack, f"#{word}-too") == 0)


def test_outages_and_recovery_repeat_nothing_and_miss_nothing(make_stack, tmp_path):
    resting = ["fetcher", "enricher", "connector", "searcher"]
    first = make_stack(without=resting, automator=True)
    add(first, "https://example.com/old")
    rule = make_rule(first, "site:example.com", add_tags=["filed"])
    links = [add(first, "https://example.com/before")]
    wait_edits(first, rule, *links)
    edit(first, links[0], remove_tags=["filed"])
    with first.paused("automator"):
        links.append(add(first, "https://example.com/meanwhile"))
        first.cli("backup", tmp_path / "log.backup")
        first.kill("automator")
    wait_edits(first, rule, *links)
    first.cli("rebuild", "--check")

    second = make_stack(without=resting, automator=True)
    second.cli("recover", tmp_path / "log.backup", "--yes")
    wait_edits(second, rule, *links)
    settle(second)
    assert (edits_by(second, rule), count(second, "#filed")) == (sorted(links), 1)
