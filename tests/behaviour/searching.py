"""What the tests of the searcher share."""
import contextlib
import subprocess

from harness import BIN, clean_environment, wait_for

AGENTS = ["fetcher", "enricher"]


def search_status(stack):
    return stack.api.get("/v1/status").json["search"]


def settle(stack):
    """Waits until the searcher has nothing left to do."""
    def is_idle():
        now = search_status(stack)
        return now["running"] and not (now["behind"] or now["unembedded"] or now["renewing"] or now["waiting"])

    wait_for(is_idle, lambda: search_status(stack), timeout=60)


def answered(stack, path, **params):
    """The first answer that is not a 503."""
    answer = wait_for(lambda: (each := stack.api.get(path, params=params)).status != 503 and each, "a searcher", 60)
    assert answer.status == 200, answer
    return answer.json


def found(stack, q):
    """What the forgiving search finds."""
    return [item["subject_id"] for item in answered(stack, "/v1/search", q=q)["items"]]


@contextlib.contextmanager
def searcher(stack, **settings):
    """One beside `up`, in the same folder as its own would be. It ends by being killed."""
    settings = {"LIFESTREAM_INDEX_DIR": stack.data / "index", **settings}
    environment = clean_environment(stack.settings | stack.env | settings)
    with (stack.data.parent / "up.log").open("ab") as log, \
            subprocess.Popen([BIN / "lifestream-searcher"], env=environment, stderr=log) as process:
        try:
            yield process
            assert process.poll() is None, f"the searcher ended with {process.returncode}"
        finally:
            process.kill()


def index_files_with(stack, text):
    def holds(path):
        with contextlib.suppress(FileNotFoundError, IsADirectoryError):
            return text.encode() in path.read_bytes()

    return [str(path) for path in (stack.data / "index").rglob("*") if holds(path)]
