"""Steady writes, for the fault harness."""
import contextlib
import http.client
import itertools
import random
import threading

from .wait import wait_for

BROKEN = (OSError, http.client.HTTPException)


class Load(threading.Thread):
    """Saves, edits, readings and imports, to either ingest. Remembers what was acknowledged, and how.

    A `hasty` one is answered before the commit, and takes that for a 201: the mistake that the harness must catch."""

    def __init__(self, apis, sites, seed, hasty=False):
        super().__init__(daemon=True)
        self._hasty = hasty
        self._apis, self._sites, self._random = apis, sites, random.Random(seed)
        self._numbers = itertools.count()
        self._links = []
        self.acknowledged = {}  # event id: status
        self.imported = []  # the URLs of imports that were answered 201
        self.edits = {}  # subject id: [[note, the status that it was answered with, or None]]
        self.done = threading.Event()

    def _url(self):
        return self._random.choice(self._sites).url(f"/{next(self._numbers)}")

    def _write(self, api, path, body):
        answer = api.post(path, body, headers={"Prefer": "respond-async"} if self._hasty else None)
        if answer.status in (201, 202):
            for receipt in answer.json.get("items", [answer.json]):
                self.acknowledged[receipt["event_id"]] = 201 if self._hasty else answer.status
        return answer

    def _save(self, api):
        answer = self._write(api, "/v1/links", {"url": self._url(), "tags": ["a"]})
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
            for n in range(60)])

    def _import(self, api):
        urls = [self._url() for _ in range(30)]
        if api.post("/v1/imports", body="\n".join(urls)).status == 201:
            self.imported += urls

    def run(self):
        weights = [50, 25, 23, 0 if self._hasty else 2]
        while not self.done.wait(0.02):
            action, = self._random.choices([self._save, self._edit, self._read_sensors, self._import], weights)
            with contextlib.suppress(*BROKEN):
                action(self._random.choice(self._apis))
