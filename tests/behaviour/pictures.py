"""What the tests of pictures share."""
from fetching import SENTENCE, link
from harness import wait_for

ON = {"LIFESTREAM_PICTURES": "on"}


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
