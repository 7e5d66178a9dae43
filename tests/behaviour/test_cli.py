"""The `lifestream` command's own behaviour."""
import hashlib
import itertools
import json
import re

import pytest

from harness import run_cli


def test_help_version_and_misuse():
    assert re.fullmatch(r"lifestream \d+\.\d+\.\d+\n", run_cli("--version").stdout)
    verbs = re.findall(r"^  (\w+) ", run_cli("--help").stdout, re.MULTILINE)
    assert {"up", "add", "list", "show", "status", "config", "id", "extract", "decode", "encode"} <= set(verbs)
    for verb in verbs:
        assert f"lifestream {verb}" in run_cli(verb, "--help").stdout
    assert "no command" in run_cli("nonsense", status=2).stderr
    assert "URL" in run_cli("add", status=2).stderr
    assert "--nonsense" in run_cli("list", "--nonsense", status=2).stderr
    assert "lifestream up" in run_cli("list", status=1).stderr


def test_a_slip_is_answered_with_what_was_meant():
    for line, meant in [("serach moss", "search"), ("help lsit", "list"), ("delete", "rm"), ("pause fetc", "fetch"),
                        ("todo dnoe milk", "done"), ("tags renmae a b", "rename"), ("calendar improt x", "import"),
                        ("list -t a --limt=3", "--limit"), ("list -json", "--json")]:
        assert f'Did you mean "{meant}"?' in run_cli(*line.split(), status=2).stderr, line
    for line in "nonsense", "tags rename a", "list --nonsense":
        assert "Did you mean" not in run_cli(*line.split(), status=2).stderr
    assert run_cli("help", "tags").stdout == run_cli("tags", "--help").stdout
    assert "merge OLD... NEW" in run_cli("help", "tags").stdout
    assert run_cli("help", "help").stdout == run_cli("help").stdout


def test_id_gives_a_line_for_each_url():
    done = run_cli("id", "--json", input="https://Example.com/page/\r\nftp://example.com\n\nhttp://a", status=1)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert lines[0] == {"url_norm": "https://example.com/page", "subject_id": "link:3641c5f2274c5471"}
    assert [list(line)[0] for line in lines] == ["url_norm", "error", "error", "url_norm"]
    assert run_cli("id", "https://example.com/page").stdout.startswith("link:3641c5f2274c5471")


def test_encode_and_decode():
    event = {"event_type": "reading.recorded", "source": "hall", "occurred_at": "2024-01-15T10:30:00.000000Z",
             "payload": {"location": "Hall", "celsius": 0.0, "unit": "C"}}
    decoded = json.loads(run_cli("decode", input=run_cli("encode", input=json.dumps(event).encode()).stdout).stdout)
    assert decoded | event == decoded and decoded["subject_id"] == "sensor:hall"
    assert b"protobuf" in run_cli("decode", input=b"\xff\xff", status=1).stderr
    assert b"event_type" in run_cli("encode", input=b"{}", status=1).stderr


@pytest.fixture(scope="module")
def library(make_module_stack):
    return make_module_stack(without=["fetcher"])


def test_add_list_and_show(library):
    assert library.cli("add", "example.com/ärger", "--title", "Ärger", "-t", "a", "-t", "b").stdout.startswith("saved")
    listed = json.loads(library.cli("list", "--json", "-n", "1").stdout)
    assert (listed["url"], listed["title"], listed["tags"]) == ("https://example.com/ärger", "Ärger", ["a", "b"])
    assert "#a #b" in library.cli("list").stdout
    assert library.cli("show", listed["subject_id"]).stdout == library.cli("show", "example.com/ärger/").stdout
    assert "no link" in library.cli("show", "example.com/none", status=1).stderr
    assert "javascript" in library.cli("add", "javascript:alert(1)", status=1).stderr
    assert "token" in library.cli("list", env={"LIFESTREAM_TOKEN": "w" * 32}, status=1).stderr
    assert "not finished" in library.cli("add", "--wait", "--timeout=1", "example.com/w", status=1).stderr


def twins():
    """Two addresses whose ids begin with the same four digits."""
    seen = {}
    for number in itertools.count():
        url = f"https://example.com/twin/{number}"
        if (other := seen.setdefault(hashlib.sha256(url.encode()).hexdigest()[:4], url)) != url:
            return other, url


def test_short_ids(library):
    one, other = (library.save(url, title=f"Twin {name}") for url, name in zip(twins(), "AB"))
    short = one[:13]
    assert f"  {short}  " in library.cli("list").stdout and one in library.cli("list", "--json").stdout
    assert one in library.cli("show", short).stdout and one in library.cli("show", short[5:]).stdout
    refusal = library.cli("rm", one[:9], status=1).stderr
    assert f"{one}  Twin A" in refusal and f"{other}  Twin B" in refusal
    assert library.cli("list", "--is=trashed", "--count").stdout == "0\n"
    for verb in ["edit", "--pin"], ["annotate", "--note=Hm"], ["versions"], ["export"], ["rm"], ["restore"]:
        library.cli(*verb, short)
    event = json.loads(library.cli("timeline", short, "--json", "--type=link.added").stdout)
    assert event["subject_id"] == one
    assert "link.added" in library.cli("trace", event["id"][:18]).stdout
    assert short in library.cli("timeline", "--correlation", event["correlation_id"][:18]).stdout
    library.cli("forget", "--yes", short)
    assert "no link" in library.cli("show", short, status=1).stderr

    library.cli("todo", "add", "Sweep")
    todo = re.search(r"\((todo:\w{8})\)", library.cli("todos").stdout)[1]
    assert "Completed" in library.cli("todo", "done", todo).stdout
    library.cli("emit", "--type=order.placed", "--about=order:12345")
    library.cli("forget", "--yes", "order:1234", status=1)
    assert "order:12345" in library.cli("timeline", "order:12345").stdout


def test_strangers_text_cannot_steer_the_terminal(library):
    hostile = "\x1b]0;owned\x07\x9b2J\r\u202e"
    subject_id = library.save("https://example.com/escape", title=hostile, note=hostile, tags=["x" + hostile])
    for args in ["list"], ["show", subject_id], ["tags"], ["list", "--json"]:
        output = library.cli(*args, input=b"").stdout.decode()
        assert "owned" in output and not re.search("[\x1b\x07\x9b\r]", output)


def test_status_tells_what_is_missing(library):
    assert "fetcher (NOT RUNNING)" in library.cli("status").stdout
    with library.paused("materializer"):
        assert json.loads(library.cli("status", "--json", status=1).stdout)["services"]["materializer"] is None
