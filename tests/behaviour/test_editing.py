import json
import os
import pty
import subprocess

import pytest

from harness import BIN, wait_for
from harness.programs import clean_environment
from library import add, count, emit, entries, ids, merge


@pytest.fixture(scope="module")
def server(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


def bulk(server, **body):
    return server.api.post("/v1/links/bulk", body)


def show(server, link, **params):
    return server.api.get(f"/v1/links/{link}", params=params).json


def test_a_search_is_changed_only_at_the_count_that_was_shown(server):
    urls = [f"https://many.example/{n}" for n in range(1200)]
    server.api.post("/v1/events", [{"event_type": "link.added", "payload": {"url": url}} for url in urls])
    wait_for(lambda: count(server, "site:many.example") == 1200, "the links")
    request = {"q": "site:many.example", "action": "edit", "changes": {"add_tags": ["lot"], "read": True}}

    assert bulk(server, **request, dry_run=True).json == {"links": 1200}
    assert bulk(server, **request).json["field"] == "expect"
    assert bulk(server, **request, expect=1199).status == 422
    assert count(server, "#lot") == 0
    receipt = bulk(server, **request, expect=1200).json
    wait_for(lambda: count(server, "#lot is:read") == 1200, "the edits")
    events = server.sql("select 1 from events where correlation_id = %s", receipt["correlation_id"])
    assert len(events) == 1200


@pytest.mark.parametrize("body", [
    {"action": "burn"}, {"action": "edit"}, {"action": "trash", "dryrun": True},
    {"action": "trash", "dry_run": 1}, {"action": "trash", "q": "x"},
    {"action": "edit", "changes": {"tags": []}}, {"action": "edit", "changes": {"visibility": "all"}},
])
def test_a_bad_request_changes_nothing(server, body):
    link = add(server, "https://safe.example/")
    before = show(server, link)
    assert bulk(server, subject_ids=[link], **body).status == 400
    assert show(server, link) == before


def test_editing_by_command(server):
    url = "https://cli.example/a"
    link = add(server, url, tags=["old"], archived=True)
    server.cli("edit", url, "--title", "Fern", "--note", "damp", "-t", "new", "--untag", "old",
               "--read", "--pin", "--unarchive", "--visibility", "public")
    entry = show(server, link)
    assert [entry[key] for key in ("title", "note", "tags", "read", "pinned", "archived", "visibility")] == [
        "Fern", "damp", ["new"], True, True, False, "public"]
    server.cli("edit", link, "--note", "")
    assert show(server, link) | {"modified_at": 0} == entry | {"note": "", "modified_at": 0}

    assert "say what to change" in server.cli("edit", link, status=2).stderr
    assert "there is no link" in server.cli("rm", link, "https://cli.example/none", status=1).stderr
    assert ids(server, "site:cli.example") == [link]
    assert server.cli("rm", link).stdout == "1 link moved to the trash\n"
    assert ids(server, "site:cli.example") == []
    server.cli("restore", url)
    assert ids(server, "site:cli.example") == [link]


def test_the_command_shows_the_count_first(server):
    for n in range(2):
        add(server, f"https://ask.example/{n}")
    search = "--search=site:ask.example"

    def on_terminal(reply):
        ours, theirs = pty.openpty()
        with open(ours, "wb", 0) as keyboard, open(theirs, "rb") as terminal:
            keyboard.write(reply + os.linesep.encode())
            return subprocess.run([BIN / "lifestream", "rm", search], stdin=terminal, capture_output=True,
                                  text=True,
                                  env=clean_environment({"LIFESTREAM_DATA": server.data})).stderr

    assert "finds 2 links; add --yes" in server.cli("rm", search, input="y\n", status=1).stderr
    assert server.cli("rm", search, "--dry-run").stdout == "2 links would be moved to the trash\n"
    assert "Trash 2 links?" in on_terminal(b"")
    assert count(server, "site:ask.example") == 2
    on_terminal(b"y")
    assert count(server, "site:ask.example") == 0
    done, offer = server.cli("restore", search, "--yes").stdout.splitlines()
    assert done == "2 links restored" and count(server, "site:ask.example") == 2
    server.cli(*offer.removeprefix("To take it back: lifestream ").split())
    assert count(server, "site:ask.example") == 0


def test_list_and_search_take_filters(server):
    old = add(server, "https://f.example/1", "2015-01-01", tags=["two words"], text="A \x1b[2J vole digs")
    new = add(server, "https://f.example/2", title="Vole", read=True)

    def found(*args):
        return [json.loads(line)["subject_id"] for line in server.cli(*args, "--json").stdout.splitlines()]

    assert found("search", "vole") == [new, old]
    assert found("search", "--is", "read", "mole", "or", "vol") == [new]
    assert found("list", "--tag", "two words") == [old]
    assert found("list", "--site=f.example", "--before=3 days ago") == [old]
    assert found("list", "--site", "f.example", "--reverse") == [old, new]
    assert found("search", "vole", "--as-of", "last tuesday") == [old]
    assert server.cli("search", "vole", "--count").stdout == "2\n"
    assert "\n  A  [2J vole digs\n" in server.cli("search", "digs").stdout


def test_a_merged_entry_is_edited_whole_until_it_is_split(server):
    short, long = add(server, "https://sho.rt/m"), add(server, "https://merged.example/story")
    merge(server, short, "https://merged.example/story")
    assert "Also saved as" in server.cli("show", long).stdout
    assert server.cli("edit", short, long, "-t", "both").stdout == "1 link changed\n"
    assert ids(server, "#both") == [short]
    server.cli("split", short)
    assert ids(server, "#both") == [long, short]


def test_the_library_as_it_was(server):
    def day(n):
        return f"2010-01-{n:02}T00:00:00Z"

    short = add(server, "https://sho.rt/p", day(1), title="First", tags=["was"])
    long = add(server, "https://past.example/", day(2), text="stoat")
    merge(server, short, "https://past.example/", day(3))
    note = emit(server, "annotation.added", at=day(4), link_subject_id=long, note="weasel")
    emit(server, "tag.renamed", at=day(5), **{"from": "was", "to": "is"})
    emit(server, "link.edited", short, day(6), title="Second")
    emit(server, "annotation.removed", note, day(6))
    emit(server, "link.split", short, day(7))
    emit(server, "link.trashed", long, day(8))

    def then(n, q=None):
        found = entries(server, q, as_of=day(n))
        return [(entry["title"], entry["tags"], len(entry["members"])) for entry in found]

    assert then(1) == [("First", ["was"], 1)]
    assert then(2) == [("", [], 1), ("First", ["was"], 1)]
    assert then(3) == then(4, "weasel stoat first") == [("First", ["was"], 2)]
    assert then(4, "#is") == then(6, "weasel") == ids(server, "weasel") == []
    assert then(5, "#is") == [("First", ["is"], 2)]
    assert then(7) == [("", [], 1), ("Second", ["is"], 1)]
    assert then(8) == [("Second", ["is"], 1)]
    assert show(server, long, as_of=day(1))["status"] == 404
    assert "weasel" in server.cli("show", long, "--as-of", day(4)).stdout
