"""A disk that fills up under `lifestream up`."""
import contextlib
import itertools
import subprocess

import pytest
from harness import Stack, wait_for


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("needs the right to mount a small file system")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_nothing_is_lost_and_saving_resumes_once_there_is_room(disk):
    stack, numbers, acknowledged = Stack(disk, without=["fetcher"]), itertools.count(), set()

    def save():
        answer = stack.api.post("/v1/links", {"url": f"https://example.com/{next(numbers)}", "note": "moss " * 2000})
        if answer.status in (201, 202):
            acknowledged.add(answer.json["event_id"])
        return answer.status

    try:
        stack.start()
        assert save() == 201
        with contextlib.suppress(OSError), open(disk / "filler", "wb", buffering=0) as filler:
            while True:
                filler.write(bytes(1 << 20))
        wait_for(lambda: save() == 503, "a refusal")
        (disk / "filler").unlink()
        wait_for(lambda: save() == 201, "saving to resume")
        assert acknowledged <= {row.id for row in stack.sql("select id::text from events")}
    finally:
        stack.close()
