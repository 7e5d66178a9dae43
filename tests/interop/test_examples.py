"""The example agents, built as examples/README.md says, on packages that are already installed.

    AGENT_PYTHON=/a/python/with/the/requirements AGENT_NODE_MODULES=/made/by/npm/install/node_modules \
        python3 -m pytest THIS_FILE
"""
import contextlib
import os
import shutil
import subprocess

import pytest
from harness import ROOT, clean_environment, wait_for


def needs(variable):
    return pytest.mark.skipif(variable not in os.environ, reason=f"needs {variable}")


def copy_example(name, tmp_path):
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    return shutil.copytree(ROOT / "examples" / name, tmp_path / "examples" / name,
                           ignore=shutil.ignore_patterns("node_modules", ".venv"))


@contextlib.contextmanager
def running(command, folder, stack):
    environment = clean_environment({"NATS_URL": stack.env["NATS_URL"]})
    with subprocess.Popen(command, cwd=folder, env=environment) as agent:
        try:
            yield
        finally:
            agent.kill()


def traced_effect(stack, event_type, cause_type):
    """The one event of the type, once it is known to hang under its cause."""
    (effect,) = wait_for(lambda: stack.sql("select * from events where event_type = %s", event_type),
                         event_type)
    (cause,) = stack.sql("select * from events where id = %s", effect.causation_id)
    assert cause.event_type == cause_type
    assert (effect.correlation_id, effect.subject_id) == (cause.correlation_id, cause.subject_id)
    drawn = stack.cli("trace", cause.correlation_id).stdout
    print(drawn)
    columns = {name: line.index(name) for line in drawn.splitlines() for name in (event_type, cause_type)
               if name in line}
    assert columns[event_type] > columns[cause_type]
    return effect


@needs("AGENT_PYTHON")
def test_python(stack, site, tmp_path):
    folder = copy_example("python", tmp_path)
    subprocess.run(["protoc", "-I", "../../proto", "--python_out=.", "--pyi_out=.",
                    "lifestream/events/v1/events.proto"], cwd=folder, check=True)
    page = "<title>Moss</title><article>" + "".join(
        f"<p>Moss grows slowly on the north side of wall {n}.</p>" for n in range(360))
    with running([os.environ["AGENT_PYTHON"], "agent.py"], folder, stack):
        link = stack.save(site.add("/moss", page))
        effect = traced_effect(stack, "findings.reported", "content.fetched")
    entry = stack.wait_link(link)
    assert (effect.source, entry["findings"][0]["title"]) == ("reading-time", "16 min to read")
    assert "long read" in entry["tags"] and entry["user_tags"] == []


@needs("AGENT_NODE_MODULES")
def test_typescript(quiet, tmp_path):
    folder = copy_example("typescript", tmp_path)
    (folder / "node_modules").symlink_to(os.environ["AGENT_NODE_MODULES"])
    subprocess.run(["npm", "run", "--no-update-notifier", "build"], cwd=folder, check=True)
    with running(["node", "dist/agent.js"], folder, quiet):
        quiet.api.post("/v1/events", [{"event_type": "reading.recorded",
                                       "payload": {"location": "Shed", "celsius": n}} for n in (12, 0)])
        effect = traced_effect(quiet, "frost.warned", "reading.recorded")
    assert (effect.source, effect.payload) == ("frost-watch", {"celsius": 0})
