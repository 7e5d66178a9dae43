"""What must hold once the faults have ended. A 202 promises only the stream, which a power cut may shorten."""
import hashlib
import json
import re

from ..tables import in_step
from ..wait import wait_for
from .load import FILED, TAG

PATIENCE = 180


def _await_none(find, what):
    """`find` gives the things that are still wrong."""
    wait_for(lambda: not find(), lambda: f"{what}, but not {len(left := find())}: {sorted(left)[:10]}", PATIENCE)


def _column(stack, statement, *params):
    return [row[0] for row in stack.sql(statement, *params)]


def _await_rest(stack):
    wait_for(lambda: in_step(stack) and not stack.sql("select 1 from work limit 1") and not any(
        stack.api.get("/v1/status").json["stream"]["lag"].values()), "the work to end", PATIENCE)


def _verify_writes(stack, load, stream_was_cut):
    stored = set(_column(stack, "select id::text from events"))
    lost = {id for id, status in load.acknowledged.items() if status == 201 or not stream_was_cut} - stored
    assert not lost, f"{len(lost)} acknowledged events are not in the ledger"
    notes = dict(stack.sql("select subject_id, note from links"))
    overtaken = {link: notes[link] for link in load.edits
                 if notes[link] not in load.possible_notes(link, stream_was_cut)}
    assert not overtaken, f"the last answered edit does not show: {overtaken}"
    assert set(load.imported) <= set(_column(stack, "select url from links"))
    return notes


def _verify_feed(stack, outside):
    """The feed saves all its items."""
    items = sorted(outside.items)
    saved = "select url from feed_items where state = 'saved' and not to_save"
    _await_none(lambda: set(items) - set(_column(stack, saved)), "each item of the feed to be saved")
    _await_rest(stack)
    for type in "feed_item.found", "link.added":
        urls = _column(stack, "select payload->>'url' from events where event_type = %s"
                              " and payload->>'url' like '%%/item%%'", type)
        assert sorted(urls) == items, f"some item of the feed has no {type}, or two"
    return len(items)


def _verify_rules(stack, outside):
    """One rule goes by a save's tag, which the enricher may give too, and the other by the page that comes later."""
    def having(payload):
        return set(_column(stack, "select subject_id from events where subject = 'link' and payload @> %s",
                           json.dumps(payload)))

    tagged = having({"tags": [TAG]})
    _await_none(lambda: tagged - having({"add_tags": [FILED]}), "each tagged link to be filed")
    _await_none(lambda: _column(stack, "select url from links where pinned <> (url like %s)",
                                outside.sites[1].url("/%")), "just one site's links to be pinned")
    turns = _column(stack, "select count(*) from events where payload ? 'rule_id'"
                           " group by subject_id, payload->>'rule_id'")
    assert set(turns) <= {1}, "a rule acted twice on a link"
    return len(turns)


def _verify_webhook(stack, outside):
    due = set(_column(stack, "select id::text from events where event_type = 'link.added'"))
    _await_none(lambda: due - outside.delivered, "each save to reach the webhook")
    _await_none(lambda: _column(stack, "select event_id::text from webhook_queue"), "the webhook's queue to empty")
    return len(due)


def _verify_files(stack, load):
    named = {name for payload in _column(stack, "select payload::text from events where event_type in"
                                                " ('link.uploaded', 'content.fetched', 'pictures.kept')")
             for name in re.findall(r'"sha256": "(\w+)"', payload)}
    assert set(load.uploaded) <= named
    for name in named:
        assert hashlib.sha256((stack.data / "files" / name[:2] / name).read_bytes()).hexdigest() == name
    assert stack.sql("select url from links where url like '%%/illustrated%%' and subject_id not in"
                     " (select subject_id from link_pictures where role = %s and sha256 is not null)", "picture") == []
    assert stack.sql("select 1 from subject_files where role = 'source' limit 1")
    return len(named)


def _verify_search(stack, load, notes):
    """Each is asked several times, since either searcher may answer. A search as of a date goes by the fold."""
    def ask(path, **params):
        answer = wait_for(lambda: (each := stack.api.get(path, params=params)).status != 503 and each,
                          "a searcher", PATIENCE)
        assert answer.status == 200, answer
        return answer.json

    def ids(q, **params):
        """A page of the past ends when its time is up, and may be empty."""
        found = []
        while True:
            page = ask("/v1/links", q=q, sort="saved", **params)
            found += [entry["subject_id"] for entry in page["items"]]
            if not page["next"]:
                return found
            params["cursor"] = page["next"]

    total = ask("/v1/links/count")["count"]
    assert [ask("/v1/links/count", q='"north walls"')["count"] for _ in range(8)] == [total] * 8
    for link, edits in list(load.edits.items())[:3]:
        for q in {notes[link], edits[0][0]} - {""}:
            folded = ids(f'"{q}"', as_of="2200-01-01")
            assert [ids(f'"{q}"') for _ in range(4)] == [folded] * 4, f"the search for {q} differs from the fold"
            assert link in folded or q != notes[link]


def verify(stack, load, outside, stream_was_cut):
    """Returns how many there were of each thing."""
    _await_rest(stack)
    notes = _verify_writes(stack, load, stream_was_cut)
    counts = {"items of the feed": _verify_feed(stack, outside), "edits by rules": _verify_rules(stack, outside),
              "deliveries": _verify_webhook(stack, outside)}
    _await_rest(stack)
    counts |= {"files": _verify_files(stack, load), "events": stack.sql("select count(*) from events")[0].count}
    assert stack.sql("select subject_id, status from links where status <> 'enriched'") == []
    assert stack.sql("select reason from dead_letters") == []
    with stack.nats() as nats:
        wait_for(lambda: nats.stream_state()["messages"] >= counts["events"], "the stream to hold the whole log")
    stack.cli("rebuild", "--check", timeout=600)
    _verify_search(stack, load, notes)
    return counts
