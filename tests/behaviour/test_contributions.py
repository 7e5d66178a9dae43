"""What other programs add: the user's own events with a token that may only save, and agents' findings."""
import json
import os
import re
import subprocess
import uuid

import pytest

from harness import ROOT, clean_environment, wait_for
from harness.programs import BIN

PAGE = "<title>Moss</title><article><p>" + "Moss grows where the stone stays damp for most of the day. " * 12


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher"])


@pytest.fixture(scope="module")
def saver(stack):
    return stack.cli("token", "create", "gadget", "--scope=save").stdout.strip()


def entry(stack, link, **params):
    return stack.api.get(f"/v1/links/{link}", params=params).json


def search(stack, words):
    def ask():
        answer = stack.api.get("/v1/search", params={"q": words})
        return answer.status == 200 and answer.json

    return wait_for(ask, "the searcher")["items"]


def test_a_save_token_posts_about_anything_but_the_library(stack, saver):
    link, unsaved = stack.save("https://example.com/kept"), "link:" + "0" * 16

    def post(event_type, **more):
        return stack.api.post("/v1/events", {"event_type": event_type, **more}, token=saver)

    stack.stored(post("coffee.brewed", subject_id="cup:1"))
    sources = {"measurement.recorded": {"sensor": "Meter", "quantity": "power", "value": 80, "unit": "W"},
               "listen.recorded": {"artist": "Peat", "track": "Bog"},
               "location.recorded": {"device": "phone", "latitude": 52.5, "longitude": 13.4},
               "appointment.scheduled": {"calendar": "Home", "calendar_id": "home", "uid": "1", "title": "Tea",
                                         "starts": "2020-03-01", "ends": "2020-03-02"}}
    for event_type, payload in sources.items():
        stack.stored(post(event_type, payload=payload))
    assert post("place.named", payload={"name": "Home", "latitude": 52.5, "longitude": 13, "radius": 50}).status == 403
    for about in link, unsaved:
        refusals = [post("link.starred", subject_id=about), post("star.given", subject_id=about),
                    post("star.given", subject="link", subject_id=about),
                    post("reading.recorded", subject_id=about, payload={"celsius": 1}),
                    post("reading.recorded", schema_version=2, subject="link", subject_id=about),
                    post("findings.reported", subject_id=about, payload={"agent": "a", "title": "t"})]
        assert [answer.status for answer in refusals] == [403] * len(refusals)
    for subject in "todo.item", "token", "session", "tag", "tags", "music", "backup":
        assert post("thing.done", subject=subject, subject_id="x").status == 403
    for ours in "tags:aliases", "feed:1", "item:1", "rule:1", "webhook:1", "saved_search:1":
        assert post("thing.done", subject_id=ours).status == 403
    stored = stack.sql("select event_type from events where source = 'gadget'")
    assert sorted(row.event_type for row in stored) == sorted(["coffee.brewed", *sources])


def test_a_save_token_neither_takes_nor_probes_a_derived_id(stack, saver):
    derived = str(uuid.uuid5(uuid.NAMESPACE_URL, "to come"))
    event = {"event_type": "door.opened", "subject_id": "door:1", "id": derived}
    (own,) = {stack.stored(stack.api.post("/v1/events", event, token=saver)).json["event_id"] for _ in range(2)}
    stack.stored(stack.api.post("/v1/events", event | {"event_type": "door.shut"}))
    assert stack.sql("select id::text, event_type from events where subject_id = 'door:1' order by 2") == [
        (own, "door.opened"), (derived, "door.shut")]
    stack.stored(stack.api.post("/v1/events", event, token=saver, headers={"Idempotency-Key": "a look"}))


def test_the_git_hook_in_the_docs_logs_an_awkward_commit(stack, saver, tmp_path):
    (hook,) = re.findall(r"```sh\n(#!/bin/sh\n.*?)```", (ROOT / "docs/history.md").read_text(), re.DOTALL)
    folder = tmp_path / 'the "garden" \'s'
    environment = clean_environment({
        "LIFESTREAM_URL": stack.url, "LIFESTREAM_TOKEN": saver, "PATH": f"{BIN}:{os.environ['PATH']}", "LC_ALL": "C",
        "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_COMMITTER_DATE": "2020-03-01T12:00:00+02:00"})
    environment = {key: value for key, value in environment.items() if key not in ("GIT_DIR", "GIT_INDEX_FILE")}
    subprocess.run(["git", "init", "-q", folder], check=True, env=environment)
    (folder / ".git/hooks").mkdir(exist_ok=True)
    (folder / ".git/hooks/post-commit").write_text(hook)
    (folder / ".git/hooks/post-commit").chmod(0o755)
    title = "--set \"liverwort\" = it's 100%s \\n $(touch made) `touch made` Größe 🌿"
    body = 'First\tline\n\n"}, {"event_type": "link.trashed\\'
    subprocess.run(["git", "-c", "user.name=A", "-c", "user.email=a@localhost", "commit", "-q", "--allow-empty", "-F-"],
                   input=f"{title}\n\n{body}\n".encode(), cwd=folder, check=True, env=environment)
    stack.wait_ledger()
    (event,) = stack.sql("select * from events where event_type = 'git.committed'")
    assert (event.payload["title"], event.payload["body"], event.subject_id, event.occurred_at.timestamp()) == (
        title, body, f"repository:{folder.name}", 1583056800)
    assert not (folder / "made").exists()
    assert [item["event_type"] for item in search(stack, "liverwort")] == ["git.committed"]
    assert stack.cli("emit", "--set=a=b", status=2).stderr.count("--type") == 1


def report(stack, link, agent, **findings):
    return stack.api.post("/v1/events", {"event_type": "findings.reported", "subject_id": link,
                                         "payload": {"agent": agent, **findings}})


def edit(stack, link, **changes):
    assert stack.api.patch(f"/v1/links/{link}", changes).status < 300
    stack.wait_ledger()


def test_findings_show_are_found_and_stay_private(stack):
    link = stack.save("https://example.com/moss", html=PAGE, visibility="public", tags=["mine"])
    stack.wait_link(link)
    edit(stack, link, approved=True)
    findings = {"title": "Zygote <b>claims</b>", "text": "Two quokka sources\nagree.",
                "url": "https://example.org/zygote", "tags": ["zygchecked", "zygdubious", "mine"]}
    stack.stored(report(stack, link, "checker", **findings))
    assert report(stack, link, "checker", url="javascript:alert(1)").status == 400
    assert report(stack, link, "", title="Whose?").status == 400

    shown = entry(stack, link)
    assert [each | {"reported_at": None} for each in shown["findings"]] == [
        {"agent": "checker", "reported_at": None, **findings}]
    assert (shown["user_tags"], shown["tags"][-2:]) == (["mine"], ["zygchecked", "zygdubious"])
    assert entry(stack, link, as_of="2999-01-01")["findings"] == shown["findings"]
    assert "From checker: Zygote <b>claims</b>\n  Two quokka sources\n  agree." in stack.cli("show", link).stdout
    (found,) = search(stack, "quokka")
    assert (found["subject_id"], [part["text"] for part in found["snippet"] if part["match"]]) == (link, ["quokka"])
    assert "zyg" not in str(stack.sql("select * from shared_links")).lower()
    assert "zyg" not in stack.api.get("/public", token=None).text.lower()

    edit(stack, link, remove_tags=["zygdubious"])
    stack.stored(report(stack, link, "checker", **findings))
    stack.cli("redo", "enrich", link)
    wait_for(lambda: stack.sql("select count(*) > 1 as again from events where subject_id = %s"
                               " and event_type = 'enrichment.completed'", link)[0].again, "the second enrichment")
    edit(stack, link, approved=True)
    shown = entry(stack, link)
    assert (len(shown["findings"]), [tag for tag in shown["tags"] if "zyg" in tag]) == (1, ["zygchecked"])

    # An export brings them back as findings, and not as the enricher's tags, which visitors see.
    (line,) = [line for line in stack.api.get("/v1/export?format=jsonl").text.splitlines() if link in line]
    copy = json.dumps(json.loads(line) | {"url": "https://example.com/copy"})
    stack.stored(stack.api.post("/v1/imports", body=copy, params={"keep_visibility": "true"}))
    (copied,) = stack.sql("select subject_id from shared_links where url like '%%/copy'")
    restored = entry(stack, copied.subject_id)
    assert (restored["tags"], restored["findings"][0]["text"]) == (shown["tags"], findings["text"])
    assert "zyg" not in str(stack.sql("select * from shared_links")).lower()

    stack.stored(report(stack, link, "checker"))
    shown = entry(stack, link)
    assert (shown["findings"], "zygchecked" in shown["tags"]) == ([], False)
