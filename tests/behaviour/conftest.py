import contextlib
import fcntl
import os
import uuid

import pytest

pytest.register_assert_rewrite("harness")

from harness import ROOT, Site, Stack  # noqa: E402
from harness.template import make_template  # noqa: E402
from library import add  # noqa: E402

LONG_TESTS = [line for line in (ROOT / "tests/behaviour/long.txt").read_text().splitlines() if line and line[0] != "#"]

# These go to the workers first, so that none begins a long file while the others are finishing.
LONG_FILES = ("test_search", "test_web", "test_recover", "test_faults", "test_forget", "test_up")


def is_long(item):
    name = item.nodeid.removeprefix("tests/behaviour/")
    matching = [line for line in LONG_TESTS if name.startswith(line.lstrip("!"))]
    return bool(matching) and not matching[-1].startswith("!")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in filter(is_long, items):
        item.add_marker("long")
    items.sort(key=lambda item: not item.path.name.startswith(LONG_FILES))


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A data directory with an empty, migrated database, made once for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "template"
    folder.mkdir(exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "done").exists():
            make_template(folder)
            (folder / "done").touch()
    return folder / "data"


def _stacks(tmp_path_factory, template):
    with contextlib.ExitStack() as cleanup:
        def make(settings=None, without=(), start=True, fresh=False, automator=False):
            stack = Stack(tmp_path_factory.mktemp("stack"), settings, without, None if fresh else template, automator)
            cleanup.callback(stack.close)
            return stack.start() if start else stack

        yield make


@pytest.fixture
def make_stack(tmp_path_factory, template):
    """make_stack(settings, without, start=True, fresh=False, automator=False); a fresh one has no data directory
    yet, so its database is exactly as `up` makes it."""
    yield from _stacks(tmp_path_factory, template)


@pytest.fixture(scope="module")
def make_module_stack(tmp_path_factory, template):
    """The same, for a fixture that a file's tests share."""
    yield from _stacks(tmp_path_factory, template)


@pytest.fixture
def stack(make_stack):
    """Everything running. It takes only URLs on 127.x."""
    return make_stack()


@pytest.fixture
def quiet(make_stack):
    """Everything but the fetcher, so it takes any URL."""
    return make_stack(without=["fetcher"])


@pytest.fixture
def make_site():
    """make_site(host="127.0.0.1", port=0, tls=None)"""
    with contextlib.ExitStack() as cleanup:
        def make(*args, **options):
            site = Site(*args, **options)
            cleanup.callback(site.close)
            return site

        yield make


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test data, beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test data, ../shared, is absent")
    return folder


@pytest.fixture(scope="module")
def browser(stack):
    """For a file whose tests share their `stack`."""
    from harness.browser import Browser  # only these tests need Selenium

    browser = Browser(stack.url)
    yield browser
    browser.close()


@pytest.fixture
def page(stack, browser):
    """The browser, signed in. A test fails if it leaves a console error, or if text has become an element."""
    if not browser.all(".shell"):
        browser.sign_in(stack.token)
    yield browser
    injected = browser.run("return document.querySelectorAll('b, [onerror], body script').length")
    assert (browser.errors(), injected) == ([], 0)


@pytest.fixture
def word():
    """A tag or search word that no other test uses."""
    return "w" + uuid.uuid4().hex[:8]


@pytest.fixture(scope="module")
def nowhere():
    """The start of addresses that are saved without being fetched."""
    site = Site()
    yield site.url("/")
    site.close()


@pytest.fixture
def keep(stack, nowhere):
    """keep(**fields) saves a new link without fetching it, and gives its id."""
    return lambda **fields: add(stack, nowhere + uuid.uuid4().hex, skip_fetch=True, **fields)
