"""`lifestream model get` against a mock of the hub, and what the searcher's --check says of a model."""
import filecmp
import json
import os
import subprocess
import threading
from pathlib import Path

import pytest

from harness import BIN, ROOT, run_cli, wait_for
from harness.programs import clean_environment
from harness.site import Reply

FILES = ["model.safetensors", "vocab.txt"]
RESOLVE = "/sentence-transformers/all-MiniLM-L6-v2/resolve/main/"
MODEL = Path(os.environ.get("LIFESTREAM_TEST_MODEL", ROOT.parent / "shared/models/all-MiniLM-L6-v2"))


@pytest.fixture
def hub(site):
    """Like the real one, it sends callers elsewhere for the bytes."""
    if not MODEL.is_dir():
        pytest.skip("the model is neither in LIFESTREAM_TEST_MODEL nor in ../shared/models")
    for name in FILES:
        site.add(f"/blobs/{name}", lambda request, name=name: Reply((MODEL / name).read_bytes()))
        site.add(RESOLVE + name, status=302, headers={"Location": f"/blobs/{name}?Signature=1"})
    return site


def get(hub, data, status=0, **env):
    return run_cli("model", "get", "--json", "--data", data, env={"HF_ENDPOINT": hub.url("/"), **env}, status=status)


def check(**env):
    return subprocess.run([BIN / "lifestream-searcher", "--check"], env=clean_environment(env), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def assert_whole(folder):
    assert sorted(os.listdir(folder)) == FILES
    assert all(filecmp.cmp(MODEL / name, folder / name, shallow=False) for name in FILES)


def test_only_what_is_missing_or_damaged_is_downloaded(hub, tmp_path):
    data, folder = tmp_path / "data", tmp_path / "data/model"
    assert "lifestream model get" in check(LIFESTREAM_MODEL_DIR=folder).stdout
    assert json.loads(get(hub, data).stdout) == {"model": "all-MiniLM-L6-v2", "folder": str(folder), "downloaded": True}
    assert data.stat().st_mode & 0o777 == 0o700
    assert "all-MiniLM-L6-v2 gives vectors of 384" in check(LIFESTREAM_MODEL_DIR=folder).stdout

    assert "all-MiniLM-L6-v2 gives vectors" in run_cli("doctor", "--data", data, status=1).stdout

    hub.requests.clear()
    assert not json.loads(get(hub, tmp_path / "other", LIFESTREAM_MODEL_DIR=folder).stdout)["downloaded"]
    assert not hub.requests and not (tmp_path / "other").exists()

    (folder / "vocab.txt").write_bytes((MODEL / "vocab.txt").read_bytes().swapcase())
    damaged = check(LIFESTREAM_MODEL_DIR=folder)
    assert damaged.returncode and "vocab.txt is damaged" in damaged.stdout
    get(hub, data)
    assert len(hub.requests) == 2
    assert_whole(folder)


def test_a_second_download_waits_and_takes_over_from_a_killed_one(hub, tmp_path):
    killed = threading.Event()

    def pieces():
        with open(MODEL / "model.safetensors", "rb") as file:
            yield file.read(1 << 20)
            killed.wait(60)
            yield file.read()

    def start():
        return subprocess.Popen([BIN / "lifestream", "model", "get", "--data", tmp_path], text=True,
                                env=clean_environment({"HF_ENDPOINT": hub.url("")}), stderr=subprocess.PIPE)

    hub.add("/blobs/model.safetensors", lambda request: Reply(pieces()))
    with start() as first:
        wait_for(lambda: hub.hits("/blobs/model.safetensors"), "the first download")
        with start() as second:
            said = second.stderr.readline()
            unfinished = not (tmp_path / "model/model.safetensors").exists()
            first.kill()
            killed.set()
            assert "Waiting" in said and unfinished
            assert second.wait(60) == 0
    assert_whole(tmp_path / "model")


@pytest.mark.parametrize("reply, complaint", [
    (Reply("Entry not found", 404), "404"),
    (Reply("<html>Sign in to this network"), "not the expected one"),
    (Reply(b"x" * 231508), "not the expected one"),
    (Reply(iter(lambda: b"x" * 65536, None)), "not the expected one"),
    (Reply(iter([b"x"]), headers={"Content-Length": 231508}), "cannot download vocab.txt"),
    (Reply(status=302, headers={"Location": RESOLVE + "vocab.txt"}), "redirects"),
], ids=["absent", "a-page", "other-bytes", "endless", "cut-short", "a-loop"])
def test_a_wrong_answer_leaves_nothing(site, tmp_path, reply, complaint):
    site.add("*", lambda request: reply)
    assert complaint in get(site, tmp_path, status=1).stderr
    assert os.listdir(tmp_path / "model") == []


def test_an_api_takes_the_models_place(site, tmp_path):
    site.add("/v1/embeddings", json.dumps({
        "object": "list", "model": "many-tongues", "usage": {"prompt_tokens": 1, "total_tokens": 1},
        "data": [{"object": "embedding", "index": 0, "embedding": [0.6, -0.8, 0]}]}))
    settings = {"LIFESTREAM_EMBED_URL": site.url("/v1/?version=2"), "LIFESTREAM_EMBED_MODEL": "many-tongues",
                "LIFESTREAM_EMBED_KEY": "sk-0123456789abcdef"}
    assert not json.loads(get(site, tmp_path, **settings).stdout)["downloaded"]
    assert "many-tongues gives vectors of 3 numbers" in check(**settings).stdout
    [request] = site.requests
    assert request.path == "/v1/embeddings?version=2"
    assert request.headers["Authorization"] == "Bearer sk-0123456789abcdef"
    assert request.json == {"model": "many-tongues", "input": ["moss"], "encoding_format": "float"}

    site.add("/v1/embeddings", status=307, headers={"Location": "/elsewhere"})
    assert "HTTP 307" in check(**settings).stdout
    assert not site.hits("/elsewhere")


def test_an_api_that_refuses_a_request_is_asked_for_less(site, make_stack):
    taken = []

    def embed(request):
        texts = request.json["input"]
        if len(texts) > 2 or max(map(len, texts)) > 150:
            return Reply(json.dumps({"error": {"message": "too much", "type": "invalid_request_error"}}), 400)
        taken.extend(texts)
        return Reply(json.dumps({"object": "list", "model": "small", "usage": {"prompt_tokens": 1, "total_tokens": 1},
                                 "data": [{"object": "embedding", "index": index, "embedding": [1, len(text)]}
                                          for index, text in enumerate(texts)]}))

    site.add("/v1/embeddings", embed)
    stack = make_stack(without=["fetcher", "enricher"])
    titles = [f"Moss number {number}" for number in range(6)]
    for number, title in enumerate([*titles, "Lichen " + "grows slowly " * 30]):
        stack.save(site.url(f"/{number}"), title=title, skip_fetch=True)
    stack.restart({"LIFESTREAM_EMBED_URL": site.url("/v1"), "LIFESTREAM_EMBED_MODEL": "small"})
    wait_for(lambda: len(taken) >= 7, "the texts")
    assert all(any(start in text for text in taken) for start in [*titles, "Lichen grows"])
    assert max(len(request.json["input"]) for request in site.requests) > 2
    wait_for(lambda: stack.api.get("/v1/status").json["search"]["unembedded"] == 0, "the vectors")
