"""lifestream extract"""
import json

from fetching import SENTENCE, article
from harness import run_cli


def lines(*args, **options):
    return [json.loads(line) for line in run_cli("extract", "--json", *args, **options).stdout.splitlines()]


def test_each_file_gives_a_line_and_a_bad_one_an_error(tmp_path):
    page, notes, missing = tmp_path / "page.html", tmp_path / "notes.MD", tmp_path / "missing"
    page.write_text(article(head='<meta name="author" content="A. Writer">'))
    notes.write_text(f"# Notes\n\n*{SENTENCE}*")
    first, second, third, fourth = lines(page, missing, tmp_path, notes, status=1)
    assert (first["file"], first["title"], first["author"]) == (str(page), "Moss", "A. Writer")
    assert {"published", "language"} < first.keys() and "html" not in first and SENTENCE in first["text"]
    assert "No such file" in second["error"] and "directory" in third["error"]
    assert fourth["title"] == "Notes" and "*" not in fourth["text"]


def test_the_charset_stands_for_the_header(tmp_path):
    (tmp_path / "page").write_bytes(b'<meta charset="utf-8"><title>\x93\xFA\x96\x7B\x8C\xEA</title>')
    assert lines("--charset", "Shift_JIS", tmp_path / "page")[0]["title"] == "日本語"


def test_the_reading_copy_has_absolute_links():
    page = article(text=f'{SENTENCE} <a href="../b">More</a>')
    options = ("--html", "--url", "https://example.com/a/x", "-")
    assert 'href="https://example.com/b"' in lines(*options, input=page)[0]["html"]
    assert 'href="https://example.com/b"' in run_cli("extract", *options, input=page).stdout
    assert "--url" in run_cli("extract", "--url", "ftp://example.com/", "-", status=2).stderr


def test_a_page_cannot_steer_the_terminal():
    printed = run_cli("extract", "-", input=article("Moss \x1b[2J&#x9b;")).stdout
    assert "Moss" in printed and SENTENCE in printed and "\x1b" not in printed and "\x9b" not in printed
