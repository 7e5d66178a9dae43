"""`lifestream nats`, with a stand-in for the NATS CLI. tests/interop runs the real one."""
from harness import BIN, run_cli

URL = "nats://me:hunter2@127.0.0.1:1"


def test_the_cli_gets_the_address_and_its_arguments_unchanged(tmp_path):
    program = tmp_path / "nats"
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$NATS_URL" "$(command -v lifestream)" "$@"\nexit 7\n')
    program.chmod(0o755)
    (tmp_path / "env").write_text(f"NATS_URL={URL}\n")
    done = run_cli("nats", "--data", tmp_path, "--", "stream", "--json", "two words", "--help",
                   env={"PATH": tmp_path}, status=7)
    assert done.stdout.splitlines() == [URL, str(BIN / "lifestream"), "--no-context", "stream", "--json",
                                        "two words", "--help"]


def test_it_says_what_is_missing(tmp_path):
    assert "start `lifestream up`" in run_cli("nats", "--", "rtt", env={"PATH": tmp_path}, status=1).stderr
    done = run_cli("nats", "--", "rtt", env={"PATH": tmp_path, "NATS_URL": URL}, status=1)
    assert "not on PATH" in done.stderr and "hunter2" not in done.stderr
