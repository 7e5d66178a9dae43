"""Exports, read by Python's parsers and by a second library."""
import csv
import io
import json
import zipfile

import pytest
import yaml

from harness import Reply, Site, wait_for

PAGE = """<title>Moss &amp; ../Käse</title><article><h1>Moss &amp; ../Käse</h1>
<p>Moss grows slowly on the north side of trees, and <a href="/fern">ferns</a> grow <em>beside</em> it. Moss
gardens need shade, and moss gardens need water. The tag &lt;script&gt; and *stars* are only text here.</p>
<h2>What moss needs</h2><ol><li>Shade for most of the day</li><li>Water every single week</li></ol>
<pre>water(moss);\n  rest();</pre>
<blockquote><p>A rolling stone gathers no moss, as the old saying has it.</p></blockquote>
<p>In the end the moss covers every stone in the garden, and the gardener has nothing left to do.</p>
</article>"""
NOTE = '=1+1 <script> "quoted" [linkding-notes]\nsecond line &amp;'


def export(stack, format, **params):
    answer = stack.api.get("/v1/export", params={"format": format, **params})
    assert answer.status == 200, answer.text
    return answer.body


def lines(stack):
    links = [json.loads(line) for line in export(stack, "jsonl").splitlines()]
    return [{key: value for key, value in link.items() if key != "modified_at"} for link in links]


def restore(stack, body):
    answer = stack.api.post("/v1/imports", body=body, params={"keep_visibility": "true"})
    assert answer.status == 201 and answer.json["skips"] + answer.json["warnings"] == [], answer.text
    return answer.json


@pytest.fixture(scope="module")
def library(make_module_stack):
    stack, site = make_module_stack(), Site()
    page = site.add("/moss", PAGE)
    moss = stack.save(page, tags=["a, b", "r&d"], note=NOTE)
    machine_tag = stack.wait_link(moss)["tags"][-1]
    stack.api.patch(f"/v1/links/{moss}", {"description": "-About", "visibility": "public", "pinned": True,
                                          "archived": True, "remove_tags": [machine_tag]})
    stack.api.post("/v1/events", {"event_type": "annotation.added",
                                  "payload": {"link_subject_id": moss, "quote": "slowly", "note": "Very"}})
    short = site.add("/short", lambda _: Reply("", 301, {"Location": page}))
    stack.wait_link(stack.save(short, visibility="public"))
    gone = stack.save(site.add("/gone?a=1&copy=2", "", 404), title="@gone")
    stack.wait_link(gone, "error")
    stack.api.patch(f"/v1/links/{gone}", {"read": True, "visibility": "unlisted"})
    binned = stack.save(site.add("/binned", PAGE.replace("oss", "old")))
    stack.wait_link(binned)
    stack.api.delete(f"/v1/links/{binned}")
    wait_for(lambda: stack.sql("select * from work") == [], "the work to end")
    site.close()
    return stack


def test_json_lines_give_the_same_library_with_no_work_to_do(library, quiet):
    exported = lines(library)
    assert len(exported) == 4 and all(any(link.get(key) for link in exported) for key in (
        "trashed", "alias_of", "annotations", "removed_tags", "machine_tags", "reading_html", "fetch_error"))
    restore(quiet, export(library, "jsonl"))
    assert lines(quiet) == exported
    assert quiet.sql("select * from work") == []
    assert quiet.sql("select distinct source from events where subject = 'link'") == [("import",)]

    restore(quiet, export(quiet, "jsonl"))
    assert lines(quiet) == exported


def test_json_lines_keep_occurrences_renames_splits_and_approvals(make_stack, site):
    old, new = make_stack(), make_stack()
    page = site.add("/moss", PAGE)
    moss = old.save(page, tags=["plants", "Flora", "bugs"])
    short = old.save(site.add("/short", lambda _: Reply("", 301, {"Location": page})))
    supplied = old.save(site.add("/mine", ""), html=PAGE)
    wait_for(lambda: old.sql("select * from links where status <> 'enriched'") == [], "the work to end")
    assert len(old.api.get(f"/v1/links/{moss}").json["members"]) == 2
    old.cli("split", short)
    old.cli("edit", supplied, "--approve")
    old.cli("tags", "merge", "plants", "Flora")
    old.cli("tags", "rename", "bugs", "Insects")
    highlight = {"link_subject_id": moss, "quote": "moss", "occurrence": 1}
    annotation = old.api.post("/v1/annotations", highlight).json["subject_id"]
    assert old.api.request("PUT", f"/v1/annotations/{annotation}", highlight | {"occurrence": 2}).status == 200

    theirs = new.save(site.add("/theirs", PAGE), tags=["bugs"])
    restore(new, export(old, "jsonl"))
    [(annotation,)] = new.sql("select subject_id from annotations")
    assert new.api.get("/v1/events", params={"subject_id": annotation}).json["items"][0]["payload"]["occurrence"] == 2
    assert not new.api.get(f"/v1/links/{supplied}").json["needs_approval"]
    assert new.api.get(f"/v1/links/{moss}").json["user_tags"] == ["Flora", "Insects"]
    assert new.wait_link(theirs)["user_tags"] == ["bugs"]
    assert "Flora" in [link.get("renamed_tags", {}).get("plants") for link in lines(new)]
    assert new.wait_link(new.save(site.add("/later", PAGE), tags=["plants"]))["user_tags"] == ["plants"]
    new.cli("redo", "fetch", short)
    assert len(site.hits("/short")) == 2 and len(new.api.get(f"/v1/links/{moss}").json["members"]) == 1
    assert b"plants" not in export(old, "jsonl", q="-#flora")


def test_a_line_of_the_first_release_is_read(quiet):
    line = {"url": "https://old.example/", "user_title": "Old", "user_tags": ["a", "a"], "status": "new",
            "annotations": [{"quote": "q", "note": "", "created_at": "2026-01-01T00:00:00.000000Z"}]}
    assert restore(quiet, json.dumps(line))["format"] == "lifestream"
    [link] = lines(quiet)
    assert (link["title"], link["tags"], link["annotations"]) == ("Old", ["a"], line["annotations"])


def test_an_export_is_not_trusted(library, quiet):
    link = next(link for link in lines(library) if link.get("reading_html"))
    link |= {"image_url": "javascript:alert(1)",
             "reading_html": '<p onclick="alert(1)">Text <a href="javascript:alert(1)">here</a></p>'}
    restore(quiet, json.dumps(link))
    assert "alert" not in json.dumps(lines(quiet)) and "here" in lines(quiet)[0]["reading_html"]


@pytest.mark.parametrize("format", ["html", "csv"])
def test_the_lesser_formats_come_back_with_all_that_they_hold(library, quiet, format):
    def shown(stack):
        keys = "url title tags note description read archived pinned visibility".split()
        return sorted([entry[key] for key in keys] + [entry["saved_at"][:19]]
                      for entry in stack.api.get("/v1/links").json["items"])

    restore(quiet, export(library, format))
    assert shown(quiet) == shown(library) and len(shown(quiet)) == 2


def test_long_notes_are_exported_whole(quiet):
    notes = {f"https://long.example/{number}": f"{number} " + "n" * 40_000 for number in range(60)}
    restore(quiet, json.dumps([{"url": url, "note": note} for url, note in notes.items()]))
    rows = csv.DictReader(io.StringIO(export(quiet, "csv").decode("utf-8-sig"), newline=""))
    assert {row["url"]: row["note"] for row in rows} == notes


def test_html_and_csv_hold_no_markup_or_formula(library):
    assert b"<script>" not in export(library, "html")
    rows = list(csv.DictReader(io.StringIO(export(library, "csv").decode("utf-8-sig"), newline="")))
    assert [row["note"] for row in rows] == ["", "'" + NOTE]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_a_search_chooses_the_links(library):
    assert [json.loads(line)["title"] for line in export(library, "jsonl", q="is:failed").splitlines()] == [
        "@gone"]
    assert export(library, "html", q="nowhere").endswith(b"<DL><p>\n</DL><p>\n")
    assert library.api.get("/v1/export", params={"q": "before:never"}).status == 400


def test_markdown(library):
    archive = zipfile.ZipFile(io.BytesIO(export(library, "markdown")))
    gone, moss = archive.namelist()
    assert gone.startswith("lifestream/gone-") and moss.startswith("lifestream/Moss-Käse-")
    _, front, body = archive.read(moss).decode().split("---\n", 2)
    fields = {key: json.loads(value) for key, value in (line.split(": ", 1) for line in front.splitlines())}
    assert (fields["title"], fields["tags"][:2]) == ("Moss & ../Käse", ["a, b", "r&d"])
    for part in ("\n> slowly\n\nVery\n", "/fern) grow *beside* it", r"\<script\> and \*stars\*",
                 "\n## What moss needs\n\n1. Shade for most of the day\n2. Water",
                 "\n```\nwater(moss);\n  rest();\n```\n", "\n> A rolling stone"):
        assert part in body


def test_the_command_replaces_a_file_only_with_a_whole_export(library, tmp_path):
    file = tmp_path / "links.html"
    library.cli("export", "-o", str(file))
    assert file.read_bytes() == export(library, "html")
    assert "must be jsonl" in library.cli("export", "-o", str(file), "-f", "pdf", status=1).stderr
    assert file.read_bytes() == export(library, "html") and list(tmp_path.iterdir()) == [file]
    assert "No space left" in library.cli("export", "-o", "/dev/full", status=1).stderr
    assert len(library.cli("export").stdout.splitlines()) == 4


def test_the_command_writes_no_format_under_the_name_of_another(library, tmp_path):
    for name in ("a.pdf", "a.md", "a.json", "a.jsonl.gz"):
        assert "--format" in library.cli("export", "-o", str(tmp_path / name), status=2).stderr
    assert list(tmp_path.iterdir()) == []
    for name, options, format in (("A.CSV", [], "csv"), ("links.2026-03-01", [], "jsonl"), (".links", [], "jsonl"),
                                  ("a.txt", ["-f", "csv"], "csv")):
        library.cli("export", "-o", str(tmp_path / name), *options)
        assert (tmp_path / name).read_bytes() == export(library, format)


def test_front_matter_is_yaml_whatever_the_text(quiet):
    kept = "\uffff\ufffe\ufeff \U0001ffff: \"#\\ ---\nend"
    quiet.save("https://yaml.example/", description=f"a{kept}", title="a\x7f\x85\x9f\u2028b", tags=["a\uffff"])
    archive = zipfile.ZipFile(io.BytesIO(export(quiet, "markdown")))
    fields = next(yaml.safe_load_all(archive.read(archive.namelist()[0]).decode().split("\n---\n")[0]))
    assert (fields["description"], fields["title"].split(), fields["tags"]) == (f"a{kept}", ["a", "b"], ["a\uffff"])
