"""A disk that fills up under `lifestream up`."""
import contextlib
import itertools

import pytest
from harness import Stack, wait_for
from harness.disk import Disk


@pytest.fixture
def disk(tmp_path):
    try:
        disk = Disk(tmp_path / "disk", megabytes=200)
    except PermissionError as refusal:
        pytest.skip(str(refusal))
    with contextlib.closing(disk):
        yield disk


def test_nothing_is_lost_and_saving_resumes_once_there_is_room(disk):
    stack, numbers, acknowledged = Stack(disk.folder, without=["fetcher"]), itertools.count(), set()

    def save():
        answer = stack.api.post("/v1/links", {"url": f"https://example.com/{next(numbers)}", "note": "moss " * 2000})
        if answer.status in (201, 202):
            acknowledged.add(answer.json["event_id"])
        return answer.status

    with contextlib.closing(stack):
        stack.start()
        assert save() == 201
        with disk.full():
            wait_for(lambda: save() == 503, "a refusal")
        wait_for(lambda: save() == 201, "saving to resume")
        assert acknowledged <= {row.id for row in stack.sql("select id::text from events")}
