"""Made-up files and events, the same in every run."""
import json
import random
import time
from collections.abc import Callable
from pathlib import Path

_random = random.Random(1)
_WORDS = ["".join(_random.choices("aeioubcdfghklmnprst", k=_random.randint(3, 9))) for _ in range(20000)]


def words(count: int) -> str:
    return " ".join(_random.choices(_WORDS, k=count))


def _unreachable(number: int) -> str:
    return f"https://site{number % 5000}.example/{number}/{words(1)}"


def write_bookmarks(path: Path, count: int, url: Callable[[int], str] = _unreachable) -> Path:
    """Each has a title and three tags, and one in four a description."""
    with path.open("w") as file:
        file.write("<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n")
        for number in range(count):
            tags = ",".join(_random.choices(_WORDS[:500], k=3))
            file.write(f'<DT><A HREF="{url(number)}" ADD_DATE="{1400000000 + number * 600}" TAGS="{tags}">'
                       f"{words(7)}</A>\n")
            file.write(f"<DD>{words(15)}\n" if number % 4 == 0 else "")
    return path


def write_articles(path: Path, count: int) -> Path:
    """A wallabag export, of 60 kB a link."""
    path.write_text(json.dumps([
        {"url": f"https://articles.example/{number}", "title": words(7), "is_archived": 0, "is_starred": 0,
         "content": "".join(f"<p>{words(85)}.</p>" for _ in range(100))} for number in range(count)]))
    return path


def readings(numbers: range) -> str:
    """JSON Lines, from ten sensors."""
    return "\n".join(json.dumps({
        "event_type": "reading.recorded", "occurred_at": time.strftime("%FT%TZ", time.gmtime(1.6e9 + n * 60)),
        "payload": {"location": f"room {n % 10}", "celsius": 20 + n % 50 / 10}}) for n in numbers)


def measurements(numbers: range) -> str:
    """JSON Lines, from five sensors that each measure two quantities."""
    return "\n".join(json.dumps({
        "event_type": "measurement.recorded", "occurred_at": time.strftime("%FT%TZ", time.gmtime(1.6e9 + n * 60)),
        "payload": {"sensor": f"meter {n % 5}", "quantity": ("power", "voltage")[n % 2], "unit": "WV"[n % 2],
                    "value": 200 + n % 500 / 10}}) for n in numbers)
