"""JSON as outside services write it."""
import json

from harness import Reply

_OVERFLOW = "a number beyond any double"

# Values that some JSON writers emit and strict readers refuse. The last is half of an emoji.
ODD_VALUES = [10**36 + 1, -10**400, _OVERFLOW, float("nan"), float("-inf"), {"\0": "\ud83d"}]


def dumps(value):
    return json.dumps(value).replace(json.dumps(_OVERFLOW), "1e999")


def as_json(body, status=200, headers=None):
    return Reply(dumps(body), status, {"Content-Type": "application/json", **(headers or {})})
