"""Slow tests that run what is in deploy/. Start them with tests/deploy/run."""
import os
import shutil
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "behaviour"))

if "LIFESTREAM_TEST_WORK" not in os.environ:
    pytest.exit("start these tests with tests/deploy/run")

from containers import BUILD_ARGUMENTS, IMAGE, OFFLINE, Outside, podman, run  # noqa: E402
from harness import ROOT  # noqa: E402


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """The sources as umask 077 leaves them."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    run("chmod", "-R", "go=", folder)
    return folder


def build_image(checkout, *options, network="none", **arguments):
    return podman("build", "--layers", "--format=docker", f"--network={network}", *OFFLINE, *options,
                  *(f"--build-arg={name}={value}" for name, value in (BUILD_ARGUMENTS | arguments).items()),
                  "--file", checkout / "deploy/Dockerfile", checkout)


@pytest.fixture(scope="session")
def image(checkout):
    build_image(checkout, "--tag", IMAGE)


@pytest.fixture
def image_with_model(checkout, outside):
    build_image(checkout, "--tag=localhost/test/with-model", network="host", HF_ENDPOINT=outside.url(""))
    return "localhost/test/with-model"


@pytest.fixture(scope="session")
def package(checkout, tmp_path_factory):
    """The .deb that the image's first stage builds."""
    folder = tmp_path_factory.mktemp("package")
    build_image(checkout, "--target=build", "--tag=test/build")
    podman("run", "--rm", "--network=none", f"--volume={folder}:/copy", "test/build", "cp", "-rT", "/out", "/copy")
    return next(folder.glob("*.deb"))


@pytest.fixture(scope="module")
def outside():
    server = Outside()
    yield server
    server.close()
