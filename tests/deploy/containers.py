"""Running programs and containers, and the world that the containers see."""
import contextlib
import itertools
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import pytest

from harness import ROOT, Api, Reply, Site, wait_for
from mock_model import article, tagged

WORK = Path(os.environ["LIFESTREAM_TEST_WORK"])
IMAGE = "localhost/lifestream:0.2.0"
# Nothing listens there, so the image is built without the embedding model.
BUILD_ARGUMENTS = {"BASE": "localhost/test/debian", "MESON_OPTIONS": "-Dwerror=true", "HF_ENDPOINT": "http://127.0.0.1"}
HOST = "10.99.0.1"
MODEL = Path(os.environ.get("LIFESTREAM_TEST_MODEL", ROOT.parent / "shared/models/all-MiniLM-L6-v2"))
needs_model = pytest.mark.skipif(not MODEL.is_dir(), reason="the embedding model is not in LIFESTREAM_TEST_MODEL")


def run(*command, check=True, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0 or not check, f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
    return done.stdout.strip()


def podman(*arguments, **options):
    return run("podman", *arguments, **options)


def assert_reaps_orphans(container):
    orphan = podman("exec", container, "sh", "-c", "sleep 1 >/dev/null 2>&1 & echo $!")
    wait_for(lambda: orphan not in podman("exec", container, "ls", "/proc").split(), "the orphan to be reaped")


def assert_forgetting_scrubs(database, client):
    def files():
        return podman("exec", database, "sh", "-c", "grep -rls zanzibarite /var/lib/postgresql; test $? -le 2")

    link = client.save_until_enriched()
    assert client.patch(f"/v1/links/{link}", {"note": "zanzibarite"}).status == 200 and files()
    assert client.post("/v1/forget", {"subject_id": link}).status in (200, 202)
    wait_for(lambda: not files(), files, timeout=120)


# Debian's packages without a network, and the developer's compiler cache if there is one.
OFFLINE = [f"--volume={WORK}/mirror:/mirror:ro"]
if shutil.which("ccache"):
    OFFLINE += [f"--volume={path}:/root/{place}/ccache" for place, path in (
        (".cache", run("ccache", "--get-config", "cache_dir")), (".config", Path.home() / ".config/ccache"),
    ) if os.path.isdir(path)]


@contextlib.contextmanager
def background(*command, log, **options):
    with open(log, "w") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


class Outside(Site):
    """A site whose every path is an article, a model under /v1, and the embedding model's hub."""

    def __init__(self):
        super().__init__()
        self.add("*", lambda request: Reply(article(request.path)))
        self.add("/v1/chat/completions", lambda request: tagged("from-the-model"))
        for file in MODEL.glob("*"):
            self.add(f"/sentence-transformers/all-MiniLM-L6-v2/resolve/main/{file.name}",
                     lambda request, file=file: Reply(file.read_bytes()))
        self.numbers = itertools.count()

    def server_bind(self):
        self.server_address = (HOST, 0)
        super().server_bind()


class Client(Api):
    def __init__(self, url, token, outside):
        super().__init__(url, token, lambda sent: None)
        self.outside = outside

    def ask(self, path):
        """The answer if there is a good one yet."""
        with contextlib.suppress(OSError):
            answer = self.get(path)
            return answer.json if answer.status == 200 else None

    def status(self, link):
        return (self.ask(f"/v1/links/{link}") or {}).get("status")

    def save_until_enriched(self):
        url = self.outside.url(f"/page-{next(self.outside.numbers)}")
        wait_for(lambda: self.ask("/readyz"), "ingest", timeout=300)
        answer = wait_for(lambda: (saved := self.post("/v1/links", {"url": url})).status != 503 and saved,
                          "a save", timeout=120)
        assert answer.status in (201, 202), answer
        self.await_enriched(answer.json["subject_id"])
        return answer.json["subject_id"]

    def await_enriched(self, link):
        wait_for(lambda: self.status(link) == "enriched", lambda: self.ask(f"/v1/links/{link}"), timeout=300)
        assert "north walls" in self.get(f"/v1/links/{link}").text
        url = self.get(f"/v1/links/{link}").json["url"]
        assert link in str(wait_for(lambda: self.ask("/v1/links?" + urlencode({"q": f"moss {url}"})), "a search", 120))

    def assert_searches_by_meaning(self):
        link = self.save_until_enriched()
        wait_for(lambda: "embedding.computed" in self.get("/v1/events", params={"subject_id": link}).text,
                 lambda: self.ask("/v1/status")["search"], timeout=120)
        wait_for(lambda: self.ask("/v1/search?q=plants+in+a+wet+backyard")["items"], "a page about moss")

    def await_backup(self):
        """The last backup's file."""
        return wait_for(lambda: (self.ask("/v1/status") or {}).get("database", {}).get("last_backup"),
                        "a backup", timeout=120)["file"]
