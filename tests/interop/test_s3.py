"""The store of files on real S3 servers. Needs `weed` (SeaweedFS) or `rclone` on the PATH."""
import contextlib
import json
import shutil
import socket
import subprocess

import pytest

from harness import wait_for
from storing import doctor, round_trip

KEY, SECRET = "moss", "gr/ows+here"


def free_ports(count):
    with contextlib.ExitStack() as sockets:
        return [sockets.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def weed(folder, port):
    identity = {"name": KEY, "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    names = [f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
    names.append("s3.port.grpc")
    return ["server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-s3",
            f"-s3.port={port}", f"-s3.config={folder}/s3.json",
            *(f"-{name}={free}" for name, free in zip(names, free_ports(len(names))))]


def rclone(folder, port):
    return ["serve", "s3", f"--addr=127.0.0.1:{port}", f"--auth-key={KEY},{SECRET}", folder]


@pytest.fixture(params=[weed, rclone])
def bucket(request, tmp_path_factory):
    """A function that asks for a key with curl, and has the server's URL."""
    program = shutil.which(request.param.__name__) or pytest.skip(f"{request.param.__name__} is not installed")
    folder, (port,) = tmp_path_factory.mktemp("s3"), free_ports(1)

    def ask(key, *options):
        return subprocess.run(["curl", "-sf", "--noproxy", "*", "--aws-sigv4", "aws:amz:us-east-1:s3", "-u",
                               f"{KEY}:{SECRET}", "-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", *options,
                               f"{ask.url}/moss{key}"], capture_output=True)

    ask.url = f"http://127.0.0.1:{port}"
    with subprocess.Popen([program, *request.param(folder, port)], cwd=folder) as server:
        try:
            wait_for(lambda: ask("", "-X", "PUT").returncode == 0, "the bucket", timeout=90)
            yield ask
        finally:
            server.kill()


def test_files_are_kept_served_checked_forgotten_and_recovered(bucket, make_stack, tmp_path):
    stack = make_stack({"LIFESTREAM_FILES": "s3://moss", "AWS_ENDPOINT_URL": bucket.url, "AWS_ACCESS_KEY_ID": KEY,
                        "AWS_SECRET_ACCESS_KEY": SECRET}, without=["fetcher", "enricher", "searcher"])
    kept, forgotten = round_trip(stack, tmp_path)
    assert bucket(f"/{kept.key}").stdout == kept.body

    bucket(f"/{kept.key}", "-X", "DELETE")
    assert "1 missing" in doctor(stack)["detail"]
    stack.cli("recover", "--yes", tmp_path / "whole.backup")
    assert stack.api.get(kept.url).body == kept.body
    assert bucket(f"/{forgotten.key}").returncode != 0

    assert "403" in doctor(stack.restart({"AWS_SECRET_ACCESS_KEY": "wrong"}))["detail"]
