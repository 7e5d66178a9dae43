import contextlib
import fcntl
import os

import pytest

pytest.register_assert_rewrite("harness")

from harness import ROOT, SERVICES, Site, Stack  # noqa: E402


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A data directory with an empty database, made once for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "template"
    folder.mkdir(exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "done").exists():
            assert Stack(folder, without=SERVICES).start().stop() == 0
            (folder / "done").touch()
    return folder / "data"


def _stacks(tmp_path_factory, template):
    with contextlib.ExitStack() as cleanup:
        def make(settings=None, without=(), start=True, fresh=False):
            stack = Stack(tmp_path_factory.mktemp("stack"), settings, without, None if fresh else template)
            cleanup.callback(stack.close)
            return stack.start() if start else stack

        yield make


@pytest.fixture
def make_stack(tmp_path_factory, template):
    """make_stack(settings, without, start=True, fresh=False); a fresh one has no data directory yet."""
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
