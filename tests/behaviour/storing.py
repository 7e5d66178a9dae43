"""What the tests of the store of files share."""
import hashlib
import json
import os
from types import SimpleNamespace

from harness import wait_for


def upload(stack, name="blob.bin", body=None):
    body = body or b"\0" + os.urandom(3000)
    # An iterator passes the screen for addresses, which random bytes might look like.
    answer = stack.api.post("/v1/files", body=iter([body]), params={"name": name})
    assert answer.status == 201, answer
    sha256 = hashlib.sha256(body).hexdigest()
    return SimpleNamespace(id=answer.json["subject_id"], body=body, sha256=sha256, key=f"{sha256[:2]}/{sha256}",
                           url=f"/v1/files/{sha256}")


def doctor(stack, *options):
    lines = map(json.loads, stack.cli("doctor", "--json", *options, status=None).stdout.splitlines())
    return next(line for line in lines if line["check"] == "files")


def back_up(stack, place):
    wait_for(lambda: stack.api.get("/v1/status").json["database"].get("in_step"), "the ledger")
    return json.loads(stack.cli("backup", "--json", place).stdout)


def forget(stack, subject_id):
    stack.cli("forget", "--yes", subject_id)


def wait_erased(stack):
    wait_for(lambda: not stack.sql("select from doomed_files"), lambda: stack.sql("select * from doomed_files"))


def round_trip(stack, folder):
    """What must work with any store. Returns a file that it kept, and one that it forgot."""
    large, small = upload(stack, body=b"\0" + os.urandom(5 << 20)), upload(stack)
    assert stack.api.get(large.url).body == large.body
    assert stack.api.get(large.url, headers={"Range": "bytes=2000000-4200000"}).body == large.body[2000000:4200001]
    assert doctor(stack)["ok"]
    assert back_up(stack, folder / "whole.backup")["files_lost"] == 0
    forget(stack, small.id)
    wait_erased(stack)
    assert stack.api.get(small.url).status == 404
    return large, small
