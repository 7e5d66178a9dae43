"""`recover` says what a backup would erase, publish or do to tokens, and asks; and it waits out an outage."""
import json
import os
import random
import signal
import subprocess
from collections import Counter

import psutil
import pytest

from harness import BIN, wait_for
from harness.programs import clean_environment
from harness.tables import ledger_ids
from library import emit
from storing import upload

WITHOUT = ["fetcher", "enricher", "searcher"]
URL = "https://example.com/"


@pytest.fixture
def here(make_stack):
    with make_stack(without=WITHOUT).no_scrubbing() as stack:
        yield stack


@pytest.fixture
def there(make_stack):
    with make_stack(without=WITHOUT).no_scrubbing() as stack:
        yield stack


def back_up(stack, file):
    file.write_bytes(wait_for(lambda: (answer := stack.api.get("/v1/backup")).status == 200 and answer.body))
    return file


def edit(stack, link, **changes):
    assert stack.api.patch(f"/v1/links/{link}", changes).status == 200


def make_token(stack, name):
    return stack.api.post("/v1/tokens", {"name": name, "scope": "full"}).json["token"]


def works(stack, token):
    return stack.api.get("/v1/links", token=token).status == 200


def fill(stack, megabytes):
    """With pages of no link, which are much quicker to read than JSON payloads."""
    for number in range(megabytes * 2):
        emit(stack, "content.fetched", f"link:{number:016x}", text_content="x" * 525000)


def post(stack, file, path="/v1/recover", **params):
    return wait_for(lambda: (answer := stack.api.post(path, body=iter([file.read_bytes()]),
                                                      params=params)).status != 503 and answer)


def plan(stack, file):
    return post(stack, file, "/v1/recover/plan").json["effects"]


def named(effects):
    return sorted((effect["effect"], effect["name"].removeprefix(URL)) for effect in effects)


def visible(stack):
    return stack.api.get("/public", token=None).text


@pytest.mark.parametrize("megabytes", [0, 9], ids=["whole", "in pieces"])
def test_another_installations_backup_is_told_first(here, there, tmp_path, megabytes):
    erased = here.save(URL + "erased", note="my only copy")
    here.api.post("/v1/events", {"event_type": "annotation.added",
                                 "payload": {"link_subject_id": erased, "note": "a remark"}})
    there.cli("forget", "--yes", there.save(URL + "erased"))
    here.save(URL + "titled", title="A private title")
    edit(there, there.save(URL + "titled"), visibility="public")
    there.save(URL + "forgotten-here", note="theirs")
    here.cli("forget", "--yes", here.save(URL + "forgotten-here"))
    here.save(URL + "noted", note="mine \x1b[2J")
    edit(there, there.save(URL + "noted"), note="theirs")
    # These need no word: one ends up private, and the other was saved here after it was forgotten there.
    withdrawn = there.save(URL + "withdrawn", visibility="public")
    there.cli("forget", "--yes", there.save(URL + "later"))
    later = here.save(URL + "later")
    our_phone, their_phone, tablet = make_token(here, "phone"), make_token(there, "phone"), make_token(there, "tablet")
    fill(there, megabytes)
    edit(there, withdrawn, visibility="private")
    file = back_up(there, tmp_path / "there")
    before = ledger_ids(here)

    expected = [("erased", "a remark"), ("erased", "erased"), ("granted", "tablet"), ("left_out", "forgotten-here"),
                ("name_taken", "phone"), ("overwritten", "noted"), ("published", "titled")]
    assert named(plan(here, file)) == expected
    assert named(json.loads(here.cli("recover", "--json", file, input="", status=1).stdout)["effects"]) == expected
    refusal = post(here, file)
    assert (refusal.status, refusal.json["field"]) == (422, "confirm")
    declined = here.cli("recover", file, input="n\n", status=1)
    assert "A private title" in declined.stdout and "\x1b" not in declined.stdout
    assert "--yes" in here.cli("recover", file, input="", status=1).stderr
    assert ledger_ids(here) == before and not works(here, tablet)

    here.cli("recover", file, input="y\n")
    assert [here.api.get(f"/v1/links/{link}").status for link in (erased, later)] == [404, 200]
    assert "A private title" in visible(here) and "withdrawn" not in visible(here)
    assert sorted(token["name"] for token in here.api.get("/v1/tokens").json["items"]) == ["owner", "phone", "tablet"]
    assert [works(here, token) for token in (our_phone, their_phone, tablet)] == [True, False, True]
    again = json.loads(here.cli("recover", "--json", file, input="").stdout)
    assert (again["added"], again["effects"]) == (0, [])
    here.restart()
    assert [works(here, token) for token in (our_phone, their_phone)] == [True, False]


def test_an_agreement_holds_only_for_what_was_shown(here, there, tmp_path):
    here.save(URL + "kept")
    there.save(URL + "shared", visibility="public")
    there.save(URL + "other")
    file = back_up(there, tmp_path / "there")
    shown = post(here, file, "/v1/recover/plan").json
    assert named(shown["effects"]) == [("published", "shared")]

    with subprocess.Popen([BIN / "lifestream", "recover", "--json", "--data", here.data, file], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=clean_environment({})) as command:
        assert json.loads(command.stdout.readline())["effects"] == shown["effects"]
        here.cli("forget", "--yes", here.save(URL + "other"))
        before = ledger_ids(here)
        again, _ = command.communicate("y\n")
    assert command.returncode == 1 and ("left_out", "other") in named(json.loads(again)["effects"])
    assert post(here, file, plan=shown["plan"], confirm="true").json["field"] == "plan"
    assert ledger_ids(here) == before
    assert post(here, file, plan=post(here, file, "/v1/recover/plan").json["plan"]).status == 200


def test_agents_wait_for_the_files(here, there, tmp_path):
    def agents_wait():
        return here.sql("select coalesce(hold_until > now(), false) from checkpoint") == [(True,)]

    sent = upload(there)
    file = back_up(there, tmp_path / "there")
    obstacle = here.data / "files" / sent.sha256[:2]
    obstacle.parent.mkdir(exist_ok=True)
    obstacle.touch()
    assert "not all its files" in here.cli("recover", file, status=1).stderr and agents_wait()
    obstacle.unlink()
    here.cli("recover", file)
    assert here.api.get(sent.url).body == sent.body and not agents_wait()


def test_the_plan_is_what_then_happens(here, there, tmp_path):
    dice = random.Random(7)
    for step in range(150):
        stack = dice.choice((here, there))
        link = stack.save(f"{URL}{dice.randrange(25)}", title=dice.choice(("", f"Title {step}")))
        action = dice.choice(("public", "public", "unlisted", "private", "trash", "annotate", "forget", None))
        if action == "trash":
            stack.api.delete(f"/v1/links/{link}")
        elif action == "annotate":
            stack.api.post("/v1/events", {"event_type": "annotation.added",
                                          "payload": {"link_subject_id": link, "note": str(step)}})
        elif action == "forget":
            stack.api.post("/v1/forget", {"subject_id": link})
        elif action:
            edit(stack, link, visibility=action)

    def events(stack):
        return set(stack.sql("select id, subject_id from events"))

    def shared():
        return set(here.sql("select subject_id, listed, share_key, saved_at, title from shared_links"))

    def counts(kind):
        return {effect["subject_id"]: effect["events"] for effect in effects if effect["effect"] == kind}

    file = back_up(there, tmp_path / "there")
    effects, ours, theirs, seen = plan(here, file), events(here), events(there), shared()
    assert post(here, file, confirm="true").status == 200
    assert counts("erased") == Counter(event.subject_id for event in ours - events(here)) != {}
    assert counts("left_out") == Counter(event.subject_id for event in theirs - events(here)) != {}
    assert {effect["subject_id"] for effect in effects if effect["effect"] == "published"} == {
        row.subject_id for row in shared() - seen} != set()


def test_an_empty_installation_and_ones_own_backup_ask_nothing(here, there, tmp_path):
    link = there.save(URL + "shared", visibility="public")
    forgotten = there.save(URL + "forgotten")
    old_phone = make_token(there, "phone")
    old = back_up(there, tmp_path / "old")
    here.cli("backup", tmp_path / "empty")
    here.cli("recover", old, input="")
    assert "shared" in visible(here) and works(here, old_phone)

    edit(there, link, visibility="private")
    there.cli("forget", "--yes", forgotten)
    there.cli("token", "revoke", "phone")
    new_phone = make_token(there, "phone")
    assert post(there, old).json["added"] == 0
    assert "shared" not in visible(there) and not works(there, old_phone)

    # The later backup hands the name on, so it is not taken.
    new = back_up(there, tmp_path / "new")
    assert named(plan(here, new)) == [
        ("erased", "forgotten"), ("granted", "phone"), ("revoked", "phone")]
    assert "stop working" in here.cli("recover", "--yes", new, input="").stdout
    assert works(here, new_phone) and not works(here, old_phone)


def test_a_rename_that_would_show_on_a_shared_link_is_told(here, there, tmp_path):
    here.save(URL + "shared", tags=["work"], visibility="public")
    here.save(URL + "untouched", tags=["play"], visibility="public")
    there.api.post("/v1/events", {"event_type": "tag.renamed", "payload": {"from": "work", "to": "job-hunt"}})
    file = back_up(there, tmp_path / "there")
    [effect] = plan(here, file)
    assert (effect["name"], effect["visible"]["tags"]) == (URL + "shared", ["job-hunt"])
    assert post(here, file, confirm="true").status == 200 and "job-hunt" in visible(here)


def test_what_hides_a_link_is_loaded_before_what_showed_it(here, there, tmp_path):
    link = there.save(URL + "withdrawn", visibility="public")
    fill(there, 9)
    edit(there, link, visibility="private")
    here.cli("recover", back_up(there, tmp_path / "there"))
    assert [row.event_type for row in here.sql("select event_type from events where subject_id = %s order by position",
                                               link)] == ["link.edited", "link.added"]


def test_a_backup_that_revokes_the_callers_token_brings_its_successor(make_stack, tmp_path):
    here, there = (make_stack({"LIFESTREAM_TOKEN": "f" * 40}, without=WITHOUT) for _ in range(2))
    fill(there, 9)
    there.api.token = json.loads(there.cli("token", "rotate", "--json", "owner").stdout)["token"]
    file = back_up(there, tmp_path / "there")
    assert "stop working" in here.cli("recover", "--yes", file, status=1).stdout
    here.cli("recover", "--yes", file, env={"LIFESTREAM_TOKEN": there.api.token})
    assert set(ledger_ids(there)) <= set(ledger_ids(here))


def test_a_recovery_that_broke_off_can_be_run_again_at_once(here, there, tmp_path):
    there.save(URL + "first")
    assert post(here, back_up(there, tmp_path / "piece"), more="true").status == 200
    there.save(URL + "second")
    assert json.loads(here.cli("recover", "--json", back_up(there, tmp_path / "all"), input="").stdout)["added"] == 1


def test_a_passing_outage_is_waited_out(here, there, tmp_path):
    for name in ("postgres", "nats", "materializer", "ingest"):
        there.save(URL + name)
        file = back_up(there, tmp_path / name)
        # While `up` is frozen, it starts nothing again.
        child = here.pid(name)
        here.process.send_signal(signal.SIGSTOP)
        try:
            os.kill(child, signal.SIGINT)
            wait_for(lambda: psutil.Process(child).status() == psutil.STATUS_ZOMBIE, f"{name} to end")
            recovery = subprocess.Popen([BIN / "lifestream", "recover", "--data", here.data, file], text=True,
                                        env=clean_environment({}), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE)
            assert "waiting" in recovery.stderr.readline()
        finally:
            here.process.send_signal(signal.SIGCONT)
        assert "1 were new" in recovery.communicate(timeout=90)[0] and recovery.returncode == 0
        assert set(ledger_ids(there)) <= set(ledger_ids(here))
