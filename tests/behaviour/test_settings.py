"""The settings, as `lifestream config` shows them."""
import json
import re

import pytest

from harness import ROOT, run_cli


def config(data, **env):
    lines = run_cli("config", "--json", "--data", data, env=env).stdout.splitlines()
    return {row["name"]: (row["value"], row["origin"]) for row in map(json.loads, lines)}


def refusal(data, **env):
    return run_cli("config", "--data", data, env=env, status=2).stderr


def test_the_environment_outranks_the_file_and_the_file_the_default(tmp_path):
    settings = tmp_path / "settings"
    settings.write_text("LIFESTREAM_LLM_MODEL=filed\nLIFESTREAM_LLM_TIMEOUT=5\n")
    found = config(tmp_path, LIFESTREAM_LLM_MODEL="exported", LIFESTREAM_LLM_TIMEOUT="")
    assert found["LIFESTREAM_LLM_MODEL"] == ("exported", "environment")
    assert found["LIFESTREAM_LLM_TIMEOUT"] == ("5", str(settings))
    assert found["LIFESTREAM_LISTEN"] == ("127.0.0.1:8420", "default")
    assert found["LIFESTREAM_LLM_URL"] == (None, None)


@pytest.mark.parametrize("text, value", [
    ("\ufeffLIFESTREAM_LLM_MODEL=moss\r\n\r\n", "moss"),
    ("# a comment\rLIFESTREAM_LLM_MODEL=moss\r", "moss"),
    ("  export\tLIFESTREAM_LLM_MODEL = moss  # the small one", "moss"),
    ("LIFESTREAM_LLM_MODEL=\"moss # 2\" # quoted\n", "moss # 2"),
    ("LIFESTREAM_LLM_MODEL='$a \"b\"'\n", "$a \"b\""),
    ("LIFESTREAM_LLM_MODEL=a#b=c\n", "a#b=c"),
    ("LIFESTREAM_LLM_MODEL=first\nLIFESTREAM_LLM_MODEL=last\n", "last"),
    ("LIFESTREAM_LLM_MODEL= # none yet\n", None),
])
def test_the_file_is_read_as_people_write_it(tmp_path, text, value):
    (tmp_path / "settings").write_bytes(text.encode())
    assert config(tmp_path)["LIFESTREAM_LLM_MODEL"][0] == value


@pytest.mark.parametrize("line, complaint", [
    ("LIFESTREAM_LLM_MODLE=moss", "line 2: LIFESTREAM_LLM_MODLE is not a setting; "
                                  "did you mean LIFESTREAM_LLM_MODEL?"),
    ("llm_url=http://127.0.0.1/v1", "did you mean LIFESTREAM_LLM_URL?"),
    ("LIFESTREAM_NATS_URL=x", "did you mean NATS_URL?"),
    ("COLOUR=green", "COLOUR is not a setting; `lifestream config` lists them"),
    ("LIFESTREAM_LLM_KEY: hunter2==", "line 2: expected NAME=value"),
    ("LIFESTREAM_LLM_KEY=\"hunter2", "line 2: the quotes"),
    ("LIFESTREAM_FETCH_TIMEOUT=30s", "\"30s\" is not a whole number from 1 to 3600"),
    ("LIFESTREAM_LLM_CONCURRENCY=0", "from 1 to 256"),
    ("LIFESTREAM_LISTEN=8420", "is not HOST:PORT"),
    ("LIFESTREAM_LISTEN=::1:8420", "is not HOST:PORT"),
    ("LIFESTREAM_LISTEN=localhost:65536", "is not HOST:PORT"),
    ("LIFESTREAM_LOG_LEVEL=loud", "is not debug, info or warning"),
    ("LIFESTREAM_LLM_URL=me:hunter2@localhost:11434/v1", "starts with http://"),
    ("LIFESTREAM_FETCH_ALLOW=127.0.0.0/8, nas", "\"nas\" is not a network"),
    ("LIFESTREAM_FETCH_CA_FILE=/nonexistent", "cannot read /nonexistent"),
])
def test_a_mistake_is_named(tmp_path, line, complaint):
    (tmp_path / "settings").write_text(f"# mine\n{line}\n")
    message = refusal(tmp_path)
    assert complaint in message
    assert str(tmp_path / "settings") in message
    assert "hunter2" not in message


def test_a_file_in_another_encoding_is_refused(tmp_path):
    (tmp_path / "settings").write_text("LIFESTREAM_LLM_MODEL=moss\n", encoding="utf-16")
    assert "save it as UTF-8" in refusal(tmp_path)


def test_a_value_cannot_add_a_header_line(tmp_path):
    assert "control character" in refusal(tmp_path, LIFESTREAM_FETCH_USER_AGENT="a\r\nCookie: b")


def test_a_misspelt_variable_gets_a_warning(tmp_path):
    done = run_cli("config", "--data", tmp_path, env={"LIFESTREAM_LISEN": "127.0.0.1:1"})
    assert "did you mean LIFESTREAM_LISTEN?" in done.stderr


def test_a_secret_comes_from_a_file_or_a_variable_but_not_both(tmp_path):
    key = tmp_path / "key"
    key.write_text("hunter2\n")
    assert config(tmp_path, LIFESTREAM_LLM_KEY_FILE=key)["LIFESTREAM_LLM_KEY"] == ("(hidden)", str(key))
    assert "keep one of them" in refusal(tmp_path, LIFESTREAM_LLM_KEY_FILE=key, LIFESTREAM_LLM_KEY="other")


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_no_secret_is_shown(tmp_path, form):
    secrets = dict.fromkeys(["LIFESTREAM_TOKEN", "LIFESTREAM_LLM_KEY", "NATS_URL", "DATABASE_URL"], "hunter2")
    secrets["LIFESTREAM_LLM_URL"] = "http://me:hunter2@127.0.0.1:1/v1"
    shown = run_cli("config", "--data", tmp_path, *form, env=secrets).stdout
    assert "http://127.0.0.1:1/v1" in shown
    assert "hunter2" not in shown


def test_the_manual_has_every_setting_with_its_default(tmp_path):
    rows = dict(re.findall(r"^\| `(\w+)` \|([^|]*)\|", (ROOT / "docs/settings.md").read_text(), re.M))
    for name, (default, _) in config(tmp_path).items():
        assert re.sub(r"lifestream/[\d.]+", "lifestream/VERSION", default or "") in rows[name]
