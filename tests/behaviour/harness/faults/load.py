"""Steady writes, and what is set up to act on them."""
import contextlib
import hashlib
import http.client
import itertools
import random
import threading

from ..wait import wait_for
from .outside import PROSE

BROKEN = (OSError, http.client.HTTPException)
TAG, FILED = "kept", "filed"
HURRIED_WRITES = 20


def automate(stack, outside):
    for path, body in [
        ("/v1/rules", {"q": f"#{TAG}", "changes": {"add_tags": [FILED]}}),
        ("/v1/rules", {"q": f'site:{outside.sites[1].host} "north walls"', "changes": {"pinned": True}}),
        ("/v1/webhooks", {"url": outside.receiver_url, "imports": True}),
        ("/v1/feeds", {"url": outside.feed_url, "save": True}),
    ]:
        stack.stored(stack.api.post(path, body))
    # What a feed has at its first poll is not saved.
    wait_for(lambda: stack.api.get("/v1/feeds").json["items"][0]["status"] == "ok", "the feed's first poll")
    outside.publish(outside.sites[0].url("/item"))


class Load(threading.Thread):
    """Saves, edits, readings, uploads and imports, to either ingest, and new items in the feed. Remembers what was
    acknowledged, and how.

    A `hasty` one is answered before the commit, and takes that for a 201: the mistake that the harness must catch."""

    def __init__(self, apis, outside, seed, hasty=False):
        super().__init__(daemon=True)
        self.hasty = hasty
        self._apis, self._outside, self._random = apis, outside, random.Random(seed)
        self._numbers = itertools.count()
        self._links = []
        self._hurried = 0  # writes that are still to be made quickly
        self.acknowledged = {}  # event id: status
        self.imported = []  # the URLs of imports that were answered 201
        self.uploaded = []  # the SHA-256 of each file that was
        self.edits = {}  # subject id: [[note, the status that it was answered with, or None]]
        self.done = threading.Event()

    def _url(self, name="page"):
        return self._random.choice(self._outside.sites).url(f"/{name}{next(self._numbers)}")

    def _write(self, api, path, json=None, **options):
        answer = api.post(path, json, headers={"Prefer": "respond-async"} if self.hasty else None, **options)
        if answer.status in (201, 202):
            for receipt in answer.json.get("items", [answer.json]):
                self.acknowledged[receipt["event_id"]] = 201 if self.hasty else answer.status
        return answer

    def _save(self, api):
        url = self._url("illustrated" if self._random.random() < 0.25 else "page")
        answer = self._write(api, "/v1/links", {"url": url, "tags": [TAG] if self._random.random() < 0.5 else []})
        if answer.status == 201:
            self._links.append(answer.json["subject_id"])

    def _edit(self, api):
        """Often the same few links, so that edits from both ingests follow each other closely."""
        links = self._links[:5] if self._random.random() < 0.5 else self._links
        edits = [(link, [str(next(self._numbers)), None]) for link in self._random.choices(links, k=3 if links else 0)]
        for link, edit in edits:
            self.edits.setdefault(link, []).append(edit)
        answer = self._write(api, "/v1/events", [
            {"event_type": "link.edited", "subject_id": link, "payload": {"note": note}} for link, (note, _) in edits])
        for _, edit in edits:
            edit[1] = answer.status

    def await_answers(self, events):
        wait_for(lambda: len(self.acknowledged) > events, f"{events} events to be acknowledged", timeout=120)

    def possible_notes(self, link, stream_was_cut):
        """The last that was answered, or one whose fate its sender never learnt."""
        sure = (201,) if stream_was_cut else (201, 202)
        answered = [note for note, status in self.edits[link] if status in sure]
        return {answered[-1] if answered else "", *(note for note, status in self.edits[link] if status not in sure)}

    def _read_sensors(self, api):
        self._write(api, "/v1/events", [
            {"event_type": "reading.recorded", "payload": {"location": f"room {n % 5}", "celsius": n}}
            for n in range(30)])

    def _import(self, api):
        urls = [self._url() for _ in range(20)]
        if api.post("/v1/imports", body="\n".join(urls)).status == 201:
            self.imported += urls

    def _upload(self, api):
        text = f"{PROSE}\n\n" * 100 + str(next(self._numbers))
        if self._write(api, "/v1/files", body=text, params={"name": "moss.txt"}).status == 201:
            self.uploaded.append(hashlib.sha256(text.encode()).hexdigest())

    def _publish(self, api):
        self._outside.publish(self._url("item"))

    def hurry(self):
        """Returns halfway through a burst, so that a fault finds work under way although the load is light."""
        self._hurried = HURRIED_WRITES
        wait_for(lambda: self._hurried <= HURRIED_WRITES / 2, "a burst of writes", timeout=120)

    def run(self):
        weights = {self._save: 45, self._edit: 25, self._read_sensors: 15, self._upload: 7, self._publish: 6,
                   self._import: 0 if self.hasty else 2}
        while not self.done.wait(0.01 if self._hurried > 0 or self.hasty else 0.25):
            self._hurried -= 1
            action, = self._random.choices(list(weights), list(weights.values()))
            with contextlib.suppress(*BROKEN):
                action(self._random.choice(self._apis))
