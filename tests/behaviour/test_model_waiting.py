"""A model that is away, slow or behind costs no link anything but time."""
import contextlib
import threading

import pytest
from harness import Reply, wait_for
from mock_model import KEY, Library, error, prompt_of, tagged


@pytest.fixture(scope="module")
def library(make_module_stack):
    with contextlib.closing(Library(make_module_stack, concurrency=1)) as library:
        yield library


def wait_for_status(library, words):
    wait_for(lambda: words in library.status(), lambda: f"{words!r} in {library.status()}")


def assert_no_attempt_spent(library, link):
    assert not library.events(link, "work.deferred") and not library.events(link, "work.failed")


def hold_calls(library):
    """Calls hang until the event is set."""
    release = threading.Event()
    library.answer = lambda request: release.wait(60) and tagged("moss")
    return release


def test_an_outage_gives_stand_ins_and_then_the_models_tags(library):
    library.server.close()
    links = [library.save() for _ in range(3)]
    assert all(library.result(link, by="builtin").tags for link in links)
    wait_for_status(library, "cannot reach the model")

    replies = [Reply(status=429), error(503, "Loading model", {"retry-after-ms": "100"}, code=503)]
    library.answer = lambda request: replies.pop() if replies else tagged("returned")
    library.start_server()
    for link in links:
        assert library.result(link).tags == ["returned"]
        assert_no_attempt_spent(library, link)
    assert len(library.server.requests) == 5
    assert "cannot reach" not in library.status()


def test_retry_after_is_obeyed(library):
    replies = [error(429, "Slow down", {"Retry-After": "1.8"}, code="rate_limit_exceeded"), tagged("moss")]
    library.answer = lambda request: replies.pop(0)
    library.result(library.save("limited"))
    first, second = library.calls("limited")
    assert second.time - first.time >= 1.8


@pytest.mark.parametrize("status, fields, reason", [
    (401, {"code": "invalid_api_key"}, "check LIFESTREAM_LLM_KEY"),
    (429, {"type": "insufficient_quota"}, "quota or credit is used up"),
    (400, {"message": "You have reached your specified API usage limits. You will regain access on "
                      "2027-02-01 at 00:00 UTC."}, "quota or credit is used up"),
    (200, {"code": 402}, "quota or credit is used up"),
    (404, {}, "check LIFESTREAM_LLM_MODEL"),
])
def test_trouble_that_needs_a_person_waits_and_is_named(library, status, fields, reason):
    library.answer = error(status, headers={"retry-after-ms": "200"}, **{"message": f"Not with {KEY}", **fields})
    library.result(link := library.save(), by="builtin")
    wait_for_status(library, reason)
    doctor = library.stack.cli("doctor", status=1)
    said = library.status() + doctor.stdout + doctor.stderr
    assert reason in doctor.stdout + doctor.stderr

    library.answer = tagged("moss")
    library.result(link)
    assert_no_attempt_spent(library, link)
    assert KEY not in said + library.stack.log
    assert not library.stack.sql("select id from events where position(%s::bytea in raw) > 0", KEY)


def test_a_page_that_breaks_the_server_holds_up_no_other(library):
    crash = error(500, "It crashed")
    library.answer = lambda request: crash if "poison" in prompt_of(request) else tagged("moss")
    library.result(poison := library.save("poison"), by="builtin")
    library.result(library.save())
    assert "It crashed" in library.failure(poison)


def test_a_backlog_gives_stand_ins_and_live_saves_go_first(library):
    library.answer = error(400, "No")
    old = [library.save(f"old{i}x") for i in range(3)]
    assert all(library.failure(link) for link in old)

    library.server.requests.clear()
    release = hold_calls(library)
    library.redo(*old)
    wait_for(lambda: library.server.requests, "the first call")
    library.result(live := library.save("urgent"), by="builtin")
    assert len(library.server.requests) == 1
    release.set()

    assert all(library.result(link) for link in [live, *old])
    assert len(library.server.requests) == 4
    assert "urgent" in prompt_of(library.server.requests[1])


def test_bulk_work_can_be_paused(library):
    library.answer = error(400, "No")
    old = [library.save(f"paused{i}x") for i in range(2)]
    assert all(library.failure(link) for link in old)
    library.answer = tagged("moss")
    library.server.requests.clear()
    assert library.stack.api.post("/v1/tasks/model/pause").status in (200, 201, 204)
    library.redo(*old)
    wait_for(lambda: library.stack.sql("select task from work where task = 'model'"), "the model's work")
    library.result(library.save())
    assert not library.calls("paused")

    assert library.stack.api.post("/v1/tasks/model/resume").status < 300
    assert all(library.result(link) for link in old)


def test_a_call_cut_short_by_a_crash_is_made_again(library):
    release = hold_calls(library)
    link = library.save("interrupted")
    wait_for(lambda: library.calls("interrupted"), "the call")
    library.stack.kill("enricher")
    release.set()
    assert library.result(link).tags == ["moss"]
    assert len(library.calls("interrupted")) == 2


def test_calls_run_side_by_side_up_to_the_limit_and_time_out(make_stack):
    with contextlib.closing(Library(make_stack, concurrency=3)) as library:
        release = hold_calls(library)
        links = [library.save() for _ in range(3)]
        wait_for(lambda: len(library.server.requests) == 3, "three calls at once")
        links.append(library.save())
        library.result(links[-1], by="builtin")
        assert len(library.server.requests) == 3

        library.stack.restart({"LIFESTREAM_LLM_TIMEOUT": "1"})
        wait_for_status(library, "did not answer within LIFESTREAM_LLM_TIMEOUT")
        release.set()
        for link in links:
            library.result(link)
            assert_no_attempt_spent(library, link)
