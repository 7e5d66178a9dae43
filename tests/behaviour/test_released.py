"""What each release stored still opens, whole. released/make adds a release's folder."""
import gzip
import json
import subprocess
from pathlib import Path

import pytest

from harness import SERVICES, wait_for
from harness.tables import in_step
from searching import AGENTS, answered, settle

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("released/*/answers.json"))


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_answers_as_then(stack, release):
    wait_for(lambda: in_step(stack))
    settle(stack)
    for path, then in json.loads((release / "answers.json").read_text()).items():
        now = stack.api.get(path).json
        assert holds(now, then), (path, now, then)
    stack.cli("rebuild", "--check")
    for q, kinds in ("swimming ottter", {"link"}), ("dusk", {"link", "annotation"}), ("water", {"todo"}):
        assert {item["kind"] for item in answered(stack, "/v1/search", q=q)["items"]} == kinds, q


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_database_is_migrated(make_stack, release):
    stack = make_stack(without=SERVICES, fresh=True)
    subprocess.run(["psql", "--quiet", "--set=ON_ERROR_STOP=1", stack.env["DATABASE_URL"]], check=True,
                   input=gzip.decompress((release / "database.sql.gz").read_bytes()), capture_output=True)
    assert_answers_as_then(stack.restart(without=AGENTS), release)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_its_backup_is_recovered(make_stack, release):
    stack = make_stack(without=AGENTS)
    stack.cli("recover", release / "log.backup")
    assert_answers_as_then(stack, release)
