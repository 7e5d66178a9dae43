"""What the tests of pictures share."""
import random
import struct
import zlib

from fetching import SENTENCE, link
from harness import wait_for

ON = {"LIFESTREAM_PICTURES": "on"}


def png(width=200, height=120, seed=None):
    """Grey noise, so no two are alike unless they have one seed."""
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    noise = random.Random(seed)
    rows = b"".join(b"\0" + noise.randbytes(width) for _ in range(height))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b""))


def illustrated(*sources, head=""):
    text = f"<p>{SENTENCE}</p>" * 6
    figures = "".join(f'<img src="{source}" alt="Figure {number}">{text}' for number, source in enumerate(sources, 1))
    return f"<!doctype html><title>Moss</title>{head}<article>{text}{figures}</article>"


def settled(stack, subject_id):
    """The entry, once its pictures have been sought and none is to be tried again."""
    def done():
        entry = link(stack, subject_id)
        return entry["pictures_outcome"] and all(work["task"] != "pictures" for work in entry["pending"]) and entry

    return wait_for(done, "the pictures")


def kept(entry, role="picture"):
    return {file["url"]: file for file in entry["files"] if file["role"] == role}


def missed(entry):
    return {picture["url"]: picture["reason"] for picture in entry["missed_pictures"]}
