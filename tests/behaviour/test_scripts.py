"""The totals that scripts/test ends with."""
import subprocess

import pytest

from harness import ROOT

PASS = "<testcase/>"
FAIL = "<testcase><failure/></testcase>"
ERROR = "<testcase><error/></testcase>"
SKIP = "<testcase><skipped/></testcase>"


@pytest.mark.parametrize("stages, line, status", [
    ([(0, PASS * 2 + SKIP), (0, PASS), (0, None)], "3 passed, 0 failed, 1 skipped", 0),
    ([(1, PASS + FAIL + ERROR)], "1 passed, 2 failed, 0 skipped", 1),
    ([(0, PASS), (1, None)], "1 passed, 1 failed, 0 skipped", 1),
    ([(2, PASS)], "1 passed, 1 failed, 0 skipped", 1),
    ([(0, SKIP)], "0 passed, 0 failed, 1 skipped", 1),
])
def test_no_failure_goes_uncounted(tmp_path, stages, line, status):
    for number, (stage_status, cases) in enumerate(stages):
        stage = tmp_path / str(number)
        stage.mkdir()
        (stage / "status").write_text(f"{stage_status}\n")
        if cases:
            (stage / "junit.xml").write_text(f"<testsuite>{cases}</testsuite>")
    done = subprocess.run([ROOT / "scripts/tally", *tmp_path.iterdir()], capture_output=True, text=True)
    assert (done.stdout, done.returncode) == (line + "\n", status)
