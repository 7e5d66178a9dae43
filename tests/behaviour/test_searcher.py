"""The searcher mends whatever happens to it or its files, and forgets. test_searcher_meaning.py has its vectors."""
import contextlib
import os
import random
import shutil
import signal
import string
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import wait_for
from harness.tables import in_step
from library import add, count, emit, emit_all, ids
from searching import AGENTS, answered, found, index_files_with, search_status, searcher, settle

SHELVES = 20


def new_word():
    return "".join(random.choices(string.ascii_lowercase.translate({ord(c): None for c in "aeiousy"}), k=16))


def fill(stack, word, links):
    """Each has `word`, and is on one of the shelves."""
    for start in range(0, links, 500):
        events = [{"event_type": "link.added", "payload": {
            "url": f"https://{word}.example/{n}", "title": f"{word} shelf{n % SHELVES}x", "note": f"{uuid.uuid4()}"}}
            for n in range(start, min(links, start + 500))]
        emit_all(stack, events)


def assert_finds_all(stack, word, links):
    assert answered(stack, "/v1/links/count", q=word)["count"] == links
    for shelf in range(SHELVES):
        assert answered(stack, "/v1/links/count", q=f'"{word} shelf{shelf}x"')["count"] == links // SHELVES


@pytest.fixture(scope="module")
def library(make_module_stack):
    """It has no searcher but those that a test starts."""
    stack = make_module_stack(without=[*AGENTS, "searcher"])
    fill(stack, "moss", 400)
    with stack.no_scrubbing():
        yield stack


@pytest.fixture
def stack(library):
    shutil.rmtree(library.data / "index", ignore_errors=True)
    return library


def test_it_is_killed_while_indexing_and_status_shows_how_far_it_is(make_stack):
    stack = make_stack(without=[*AGENTS, "searcher"])
    fill(stack, "fern", 7000)
    assert search_status(stack).items() >= {"running": False, "behind": 7000, "events": 7000}.items()
    with searcher(stack):
        wait_for(lambda: (now := search_status(stack))["running"] and now["behind"] < 7000, "the first step")
    with searcher(stack):
        assert_finds_all(stack, "fern", 7000)
        settle(stack)
    assert "made anew" not in stack.log


def files(stack):
    return [path for path in (stack.data / "index/0").glob("index*") if path.stat().st_size]


def delete_folder(stack):
    shutil.rmtree(stack.data / "index")


def delete_files(stack):
    for path in files(stack):
        path.unlink()


def truncate(stack):
    for path in files(stack):
        os.truncate(path, path.stat().st_size // 2)


def empty(stack):
    for path in files(stack):
        os.truncate(path, 0)


def overwrite(stack):
    for path in files(stack):
        path.write_bytes(random.Random(1).randbytes(path.stat().st_size))


def change_words(stack):
    """SQLite itself sees nothing wrong with such a file."""
    changed = 0
    for path in files(stack):
        content = path.read_bytes()
        changed += content.count(b"moss")
        with path.open("r+b") as file:
            file.write(content.replace(b"moss", b"most"))
    assert changed


def flip_bits(stack):
    for path in files(stack):
        content = bytearray(path.read_bytes())
        for offset in range(len(content) // 4, len(content), 3001):
            content[offset] ^= 4
        with path.open("r+b") as file:
            file.write(content)


DAMAGES = [delete_folder, delete_files, truncate, empty, overwrite, change_words, flip_bits]


def move_log_into_file(stack):
    """A new index that replaces another has all in its main file."""
    stack.api.post("/v1/forget", {"subject_id": add(stack, f"https://{new_word()}.example/")})
    answered(stack, "/v1/links/count", q="moss")
    settle(stack)


@pytest.mark.parametrize("where", ["log", "file"])
@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_while_it_is_stopped(stack, damage, where):
    with searcher(stack):
        assert_finds_all(stack, "moss", 400)
        if where == "file":
            move_log_into_file(stack)
    damage(stack)
    with searcher(stack):
        assert_finds_all(stack, "moss", 400)


@pytest.mark.parametrize("where", ["log", "file"])
@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_while_it_runs(stack, damage, where, word):
    with searcher(stack):
        settle(stack)
        if where == "file":
            move_log_into_file(stack)
    # This one has read hardly any of it yet.
    with searcher(stack):
        settle(stack)
        damage(stack)
        assert_finds_all(stack, "moss", 400)
        link = add(stack, f"https://{word}.example/", title=word)
        assert found(stack, word) == [link]
    with searcher(stack):
        assert_finds_all(stack, "moss", 400)
        assert ids(stack, word) == [link]


def test_a_folder_that_cannot_be_made_is_told_and_waited_for(stack):
    (stack.data / "index").write_text("in the way")
    with searcher(stack):
        assert str(stack.data / "index") in wait_for(lambda: search_status(stack)["waiting"])
        (stack.data / "index").unlink()
        assert_finds_all(stack, "moss", 400)
        settle(stack)


def test_a_search_sees_the_write_just_before_it(stack, word):
    with searcher(stack), searcher(stack):
        settle(stack)
        link = add(stack, f"https://{word}.example/")
        for n in range(30):
            assert stack.api.patch(f"/v1/links/{link}", {"note": f"{word}n{n}x"}).status == 200
            assert (ids(stack, f"{word}n{n}x"), count(stack, f"{word}n{n - 1}x")) == ([link], 0)
        assert sorted(path.parent.name for path in stack.data.glob("index/*/index")) == ["0", "1"]


def test_a_searcher_that_is_not_ready_leaves_searches_to_one_that_is(stack):
    (stack.data / "blocked").write_text("in the way")
    with searcher(stack):
        assert_finds_all(stack, "moss", 400)
        with searcher(stack, LIFESTREAM_INDEX_DIR=stack.data / "blocked"):
            wait_for(lambda: f"{stack.data}/blocked" in stack.log)
            assert {stack.api.get("/v1/links", params={"q": "moss"}).status for _ in range(12)} == {200}


def assert_all_but_words_go_on(stack, word):
    link = add(stack, f"https://{word}.example/", tags=[word], pinned=True)
    assert stack.api.get(f"/v1/links/{link}").status == stack.api.get("/v1/tags").status == 200
    assert stack.api.get("/v1/links").json["items"][0]["subject_id"] == link
    assert ids(stack, f"#{word} is:pinned") == ids(stack, tag=word) == [link]
    assert count(stack, f"#{word} is:unread") == 1


def assert_refusal(answer):
    assert answer.status == 503 and "no searcher is answering" in answer.json["detail"], answer


def test_while_it_is_absent_only_words_are_refused(stack, word):
    wait_for(lambda: not search_status(stack)["running"])
    for path in "/v1/links", "/v1/links/count", "/v1/search":
        assert_refusal(stack.api.get(path, params={"q": "moss"}))
    assert_all_but_words_go_on(stack, word)


def test_while_it_is_frozen_a_dozen_searches_hold_up_nothing_else(stack, word):
    with searcher(stack) as process, ThreadPoolExecutor(12) as pool:
        settle(stack)
        process.send_signal(signal.SIGSTOP)
        searches = [pool.submit(stack.api.get, "/v1/links", params={"q": "moss"}) for _ in range(12)]
        assert not search_status(stack)["running"]
        assert_all_but_words_go_on(stack, word)
        assert not all(search.done() for search in searches), "the rest had to wait for the searches to give up"
        for search in searches:
            assert_refusal(search.result())
        process.send_signal(signal.SIGCONT)
        assert_finds_all(stack, "moss", 400)


def test_a_ledger_that_is_refilled_or_replaced(make_stack):
    stack, other = make_stack(without=AGENTS), make_stack(without=[*AGENTS, "searcher"])
    fill(stack, "moss", 100)
    fill(other, "fern", 200)
    assert_finds_all(stack, "moss", 100)

    stack.sql("drop schema lifestream cascade")
    wait_for(lambda: in_step(stack) and search_status(stack)["events"] >= 100)
    assert_finds_all(stack, "moss", 100)
    link = add(stack, "https://a.example/", title="lichen")
    assert found(stack, "lichen") == [link]

    stack.stop()
    other.stop()
    shutil.copytree(stack.data / "index", other.data / "index")
    other.without = set(AGENTS)
    assert_finds_all(other.start(), "fern", 200)
    assert count(other, "moss") == 0 and index_files_with(other, "lichen") == []


def a_link(stack, secret):
    link = add(stack, f"https://{secret}.example/{secret}", text=f"On {secret}.", title=secret, tags=[secret])
    emit(stack, "annotation.added", link_subject_id=link, note=secret)
    return link


def a_link_by_its_annotation(stack, secret):
    link = add(stack, f"https://{new_word()}.example/")
    emit(stack, "annotation.added", link_subject_id=link, note=secret)
    return link


def an_annotation(stack, secret):
    return emit(stack, "annotation.added", link_subject_id=add(stack, f"https://{new_word()}.example/"), note=secret)


def a_todo(stack, secret):
    return emit(stack, "item.created", external_id=new_word(), title=secret)


def a_custom_subject(stack, secret):
    return emit(stack, "dream.noted", f"dream:{new_word()}", text=secret)


def forget(stack, subject_id):
    assert stack.api.post("/v1/forget", {"subject_id": subject_id}).status in (200, 202)


def tail(secret):
    """FTS5 leaves out the start that a token shares with the one before it."""
    return secret[6:]


def assert_not_found(stack, secret):
    typo = secret[:8] + "a" + secret[9:]
    for q in secret, typo, secret[:10]:
        assert answered(stack, "/v1/search", q=q) == {"items": [], "next": None, "searched_for": None}
    assert count(stack, secret) == 0


def assert_forgotten(stack, secret):
    assert_not_found(stack, secret)
    wait_for(lambda: not index_files_with(stack, tail(secret)), lambda: index_files_with(stack, tail(secret)))
    assert_finds_all(stack, "moss", 400)


SECRET_KEEPERS = [a_link, a_link_by_its_annotation, an_annotation, a_todo, a_custom_subject]


@pytest.mark.parametrize("make", SECRET_KEEPERS)
def test_what_is_forgotten_is_not_suggested_while_the_old_index_still_answers(stack, make):
    secret = new_word()
    with searcher(stack):
        subject_id = make(stack, secret)
        assert found(stack, secret)
        (stack.data / "index/0/next/in-the-way").mkdir(parents=True)
        forget(stack, subject_id)
        assert_not_found(stack, secret)
        wait_for(lambda: search_status(stack)["renewing"] == "something was forgotten")


@pytest.mark.parametrize("stopped", [False, True], ids=["running", "stopped"])
@pytest.mark.parametrize("make", SECRET_KEEPERS)
def test_what_is_forgotten_leaves_its_files(stack, make, stopped):
    secret = new_word()
    with contextlib.ExitStack() as running:
        running.enter_context(searcher(stack))
        subject_id = make(stack, secret)
        assert found(stack, secret) and index_files_with(stack, tail(secret))
        if stopped:
            running.close()
        forget(stack, subject_id)
        if stopped:
            running.enter_context(searcher(stack))
        assert_forgotten(stack, secret)


@pytest.mark.parametrize("anew", [False, True], ids=["renewed", "made anew"])
def test_it_also_leaves_the_files_of_a_copy_that_runs_no_more(stack, anew):
    secret = new_word()
    link = a_link(stack, secret)
    with searcher(stack), searcher(stack):
        wait_for(lambda: {os.path.dirname(path)[-1] for path in index_files_with(stack, tail(secret))} == {"0", "1"})
    forget(stack, link)
    if anew:
        shutil.rmtree(stack.data / "index/0")
    with searcher(stack):
        assert_forgotten(stack, secret)
