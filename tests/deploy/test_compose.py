"""deploy/compose.yaml, under Docker's own Compose with podman as the engine. The tests share one project."""
import contextlib
import json
import os
import shutil
import threading

import pytest

from containers import (BUILD_ARGUMENTS, HOST, IMAGE, Client, assert_forgetting_scrubs, assert_reaps_orphans,
                        background, needs_model, podman, run)
from harness import wait_for
from harness.disk import Disk

SERVICES = ("materializer", "ingest", "fetcher", "enricher", "connector", "searcher", "automator")
KEY = "sk-7c41e9b2d05a"
EMBED_KEY = "sk-e85d20f6a913"


class Project:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, **options):
        return run("docker-compose", "--project-name=test", *arguments, cwd=self.folder,
                   env=os.environ | {"DOCKER_HOST": f"unix://{self.folder}/socket", "DOCKER_BUILDKIT": "0"}, **options)

    def up(self, *options):
        self("up", "--detach", "--wait", *options)

    def inspect(self, service):
        return json.loads(podman("inspect", f"test-{service}-1"))[0]

    def set(self, **settings):
        with open(self.folder / ".env", "a") as file:
            file.writelines(f"{name}={value}\n" for name, value in settings.items())


def check_health(done):
    """Without systemd, podman runs a health check only when asked."""
    while not done.wait(1):
        for name in podman("ps", "--quiet", "--filter=health=starting", "--filter=health=unhealthy",
                           check=False).split():
            podman("healthcheck", "run", name, check=False)


@pytest.fixture(scope="module")
def stream_disk(tmp_path_factory):
    with contextlib.closing(Disk(tmp_path_factory.mktemp("stream") / "disk", megabytes=100)) as disk:
        yield disk


@pytest.fixture(scope="module")
def compose(image, checkout, outside, stream_disk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")
    run("cp", "-a", checkout / "deploy/compose.yaml", checkout / "deploy/servers", folder)
    run("chown", "-R", "1234:1234", folder / "servers")  # a user that no container runs as
    # Compose is to build the image itself. With no network, it can do so only from the layers that exist.
    podman("untag", IMAGE)
    (folder / "compose.override.yaml").write_text(json.dumps({"services": {
        "secrets": {"build": {"context": str(checkout), "network": "none", "args": BUILD_ARGUMENTS}},
        "nats": {"volumes": [f"{stream_disk.folder}:/data"]}}}))
    project = Project(folder)
    project.set(NATS_IMAGE="localhost/test/nats", POSTGRES_IMAGE="localhost/test/postgres", HOST_ADDRESS=HOST,
                LIFESTREAM_FETCH_ALLOW=f"{HOST}/32", LIFESTREAM_LLM_MODEL="mock", LIFESTREAM_LLM_KEY=KEY,
                LIFESTREAM_EMBED_KEY=EMBED_KEY, LIFESTREAM_LLM_URL=f"http://host.docker.internal:{outside.port}/v1")
    done = threading.Event()
    with background("podman", "system", "service", "--time=0", f"unix://{folder}/socket", log=folder / "log"):
        wait_for((folder / "socket").exists, "podman")
        threading.Thread(target=check_health, args=(done,), daemon=True).start()
        try:
            project.up()
            yield project
        finally:
            done.set()
            print(project("logs", "--tail=20", check=False))
            project("down", "--volumes")


@pytest.fixture(scope="module")
def client(compose, outside):
    return Client("http://127.0.0.1:8420", podman("exec", "test-ingest-1", "cat", "/secrets/owner/token"), outside)


def test_a_link_is_enriched_and_outlasts_every_container(compose, client):
    link = client.save_until_enriched()
    wait_for(lambda: "from-the-model" in client.get(f"/v1/links/{link}").text, "the model on the host")
    compose("stop")
    assert {compose.inspect(name)["State"]["ExitCode"] for name in (*SERVICES, "backup", "postgres")} == {0}
    compose("down")
    compose.up()
    client.await_enriched(link)
    assert "Moss" in compose("exec", "-T", "ingest", "lifestream", "list")


def test_only_ingest_is_published_and_on_loopback(compose):
    assert podman("ps", "--format={{.Ports}}").split() == ["127.0.0.1:8420->8420/tcp"]


def test_each_service_is_confined_and_knows_only_its_own_secrets(compose, client):
    for name in SERVICES:
        container = compose.inspect(name)
        assert container["Config"]["User"] == "65532:65532" and container["HostConfig"]["ReadonlyRootfs"]
        known = podman("exec", container["Id"], "sh", "-c", "env; find /secrets -type f -exec cat {} +")
        assert (KEY in known, EMBED_KEY in known, client.token in known, "postgresql://lifestream:" in known) == (
            name == "enricher", name in ("enricher", "searcher"), name == "ingest", name == "materializer")
    assert podman("exec", "test-postgres-1", "psql", "-At", "-U", "postgres", "lifestream", "-c", """
        select has_table_privilege('lifestream_reader', 'lifestream.events', 'insert, update, delete')""") == "f"


def test_orphans_are_reaped(compose):
    for name in ("fetcher", "ingest"):
        assert_reaps_orphans(f"test-{name}-1")


def test_forgetting_scrubs_the_database_and_the_index(compose, client):
    assert_forgetting_scrubs("test-postgres-1", client)
    wait_for(lambda: not podman("exec", "test-searcher-1", "sh", "-c", "grep -rls zibarite /index; test $? -le 2"))


def test_a_backup_is_taken_unasked(compose, client):
    assert "checksum is right" in podman("exec", "test-backup-1", "lifestream", "recover", "--check",
                                         client.await_backup())


def test_three_fetchers_fetch_each_page_once(compose, client, outside):
    compose.up("--scale=fetcher=3")
    assert podman("ps", "--format={{.Names}}").count("fetcher") == 3
    links = [client.post("/v1/links", {"url": outside.url(f"/many-{n}")}).json["subject_id"] for n in range(30)]
    for number, link in enumerate(links):
        client.await_enriched(link)
        assert len(outside.hits(f"/many-{number}")) == 1


def test_a_new_cluster_fills_from_the_stream_and_the_old_one_stays(compose, client):
    """The procedure in docs/operating.md."""
    link = client.save_until_enriched()
    file = json.loads(compose("exec", "-T", "backup", "lifestream", "backup", "--json", "/backups"))["file"]
    compose("down")
    compose.set(POSTGRES_CLUSTER="next")
    compose.up()
    wait_for(lambda: client.ask("/v1/status")["database"].get("in_step"), "the refill", timeout=120)
    assert json.loads(compose("exec", "-T", "backup", "lifestream", "recover", "--json", file))["added"] == 0
    client.await_enriched(link)
    assert podman("exec", "test-postgres-1", "ls", "/var/lib/postgresql").split() == ["cluster-18", "cluster-next"]


def test_saving_resumes_after_a_full_disk(compose, client, stream_disk):
    def emit():
        podman("healthcheck", "run", "test-nats-1", check=False)
        return client.post("/v1/events", {"event_type": "a.b", "subject_id": "a", "payload": {"a": "a" * 9000}}).status

    assert emit() == 201
    with stream_disk.full():
        wait_for(lambda: emit() == 503, "a refusal")
    wait_for(lambda: emit() == 201, "saving to resume", timeout=60)


@needs_model
def test_an_image_whose_build_got_the_model_searches_by_meaning(compose, client, image_with_model):
    assert client.ask("/v1/status")["search"]["model"] is None
    compose.set(IMAGE=image_with_model)
    compose.up()
    client.assert_searches_by_meaning()


def test_the_profiles_add_their_services(compose):
    listed = compose("--profile=ollama", "--profile=nats-cli", "config", "--services")
    assert set(listed.split()) - set(compose("config", "--services").split()) == {"ollama", "nats-cli"}


@pytest.mark.skipif(not shutil.which("nats"), reason="the NATS CLI is not on PATH")
def test_the_nats_cli_finds_the_stream(compose):
    compose.set(NATS_CLI_IMAGE="localhost/test/debian")
    assert "LIFESTREAM" in compose("run", "--rm", "-T", f"--volume={shutil.which('nats')}:/usr/local/bin/nats:ro",
                                   "nats-cli", "stream", "ls", "--names", input="")


def test_the_image_has_pdftotext_and_is_not_root(image):
    assert podman("run", "--rm", "--network=none", "--read-only", IMAGE, "sh", "-c", "id -u; which pdftotext"
                  ).split() == ["65532", "/usr/bin/pdftotext"]


def test_the_package_is_for_everyone_to_read(package):
    modes = {line.split()[-1]: line.split()[0] for line in run("dpkg-deb", "--contents", package).splitlines()}
    assert [path for path, mode in modes.items() if mode[7] != "r"] == ["./etc/lifestream/settings"]
