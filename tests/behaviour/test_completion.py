"""Shell completion and the manual page."""
import re
import subprocess

import pytest

from harness import BIN, ROOT, run_cli


def verbs():
    return re.findall(r"^  (\w+) ", run_cli("--help").stdout, re.MULTILINE)


def options(verb):
    return set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", run_cli(verb, "--help").stdout, re.MULTILINE))


def offers(*words):
    return [line.split("\t")[0] for line in run_cli("--complete", *words).stdout.splitlines()]


def test_every_verb_and_option_is_offered():
    assert offers("") == verbs() != []
    for verb in verbs():
        assert set(offers(verb, "--")) == options(verb), verb


@pytest.mark.parametrize("line, expected", [
    ("lifestream tok", ["token"]),
    ("lifestream token r", ["revoke", "rotate"]),
    ("lifestream token --data somewhere c", ["create"]),
    ("lifestream token create ", []),
    ("lifestream token create phone --sc", ["--scope"]),
    ("lifestream token create phone --scope ", ["save", "read", "full"]),
    ("lifestream token create phone --scope=f", ["full"]),
    ("lifestream import ", []),
    ("lifestream nonsense ", []),
])
def test_bash(line, expected):
    script = '. "$1"; COMP_LINE=$3 COMP_POINT=${#3}; _lifestream "$2"; echo "${COMPREPLY[@]}"'
    command = ["bash", "-c", script, "bash", ROOT / "cli/describe/lifestream.bash", BIN / "lifestream", line]
    assert subprocess.check_output(command, text=True).split() == expected


def test_the_manual_has_every_verb_and_option():
    page = run_cli("--manual").stdout.replace(r"\&", "").replace(r"\-", "-")
    sections = dict(re.findall(r"\\fBlifestream (\w+)\\fR(.*?)(?=\\fBlifestream |^\.SH)",
                               page.partition(".SH COMMANDS")[2], re.DOTALL | re.MULTILINE))
    assert list(sections) == verbs()
    for verb, section in sections.items():
        assert set(re.findall(r"(--[\w-]+)\\fR", section)) == options(verb) - {"--help", "--json", "--data"}
    assert "LIFESTREAM_LISTEN" in page
