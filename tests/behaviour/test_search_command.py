"""What `lifestream search`, `show` and `status` print of search."""
import json

import pytest
from library import add, emit


@pytest.fixture(scope="module")
def server(make_module_stack):
    stack = make_module_stack(without=["fetcher"])
    for n, title in enumerate(["Cheap espresso machine", "Espresso machine repair", "Sourdough starter", "Roses"]):
        link = add(stack, f"https://site.example/{n}", title=title, tags=[f"t{n}"], skip_fetch=True)
    stack.api.post("/v1/annotations", {"link_subject_id": link, "note": "Ask about the aphids"})
    emit(stack, "item.created", external_id="1", title="Spray the \x1b[2J aphids")
    emit(stack, "song.played", "song:1", title="Aphids")
    return stack


def headings(server, *args):
    return [line for line in server.cli("search", *args).stdout.splitlines() if not line.startswith(" ")]


def test_people_get_near_matches_and_programs_exact_ones(server):
    words = "cheap espresso machine"
    assert headings(server, words) == ["Cheap espresso machine", "Espresso machine repair  (near match)"]
    assert headings(server, words, "--tag", "t1") == ["Espresso machine repair  (near match)"]
    assert headings(server, words, "--sort", "best") == headings(server, words)
    for option in "--exact", "--sort=title", "--reverse", "--as-of=2100-01-01":
        assert headings(server, words, option) == ["Cheap espresso machine"]
        assert "--near does not go with" in server.cli("search", words, "--near", option, status=2).stderr
    assert [json.loads(line)["title"] for line in headings(server, words, "--json")] == ["Cheap espresso machine"]
    assert [json.loads(line)["exact"] for line in headings(server, words, "--json", "--near")] == [True, False]
    assert headings(server, "", "--tag", "t3") == ["Roses"]
    assert headings(server, words, "--count") == ["1"]
    assert headings(server, words, "--count", "--near") == ["2"]


def test_a_correction_is_said(server):
    result = server.cli("search", "sourdogh", "starter")
    assert "Searched for: sourdough starter" in result.stderr and result.stdout.startswith("Sourdough starter")
    assert server.cli("search", "sourdough").stderr == ""
    assert server.cli("search", "qzxjkvw").stderr == "Nothing matches.\n"


def test_other_kinds_are_named(server):
    printed = server.cli("search", "aphids").stdout
    assert all(kind in printed for kind in ("[annotation] ", "[todo] Spray the", "[song.played] "))
    assert "\x1b" not in printed


def test_only_search_offers_the_choice(server):
    assert "--near" in server.cli("--complete", "search", "--n").stdout
    assert "--near" not in server.cli("--complete", "list", "--n").stdout


def test_show_and_status_with_a_searcher_and_without(server):
    assert "Related       Espresso machine repair\n" in server.cli("show", "https://site.example/0").stdout
    assert "by words only" in server.cli("status").stdout
    with server.paused("searcher"):
        shown = server.cli("show", "https://site.example/0")
        assert shown.stdout.startswith("Cheap espresso") and "Related" not in shown.stdout and not shown.stderr
        assert "Search        NOT AVAILABLE" in server.cli("status").stdout
