"""One machine: the package under systemd, behind Caddy, and through an upgrade of both servers; and a clone."""
import contextlib
import http.client
import json
import os
import ssl

import pytest

from containers import HOST, OFFLINE, Client, background, needs_model, podman, run
from harness import ROOT, wait_for

DATA = "/var/lib/lifestream/.local/share/lifestream"
POSTGRES = os.environ["LIFESTREAM_TEST_POSTGRES"]
IMPORTED = 20000


@contextlib.contextmanager
def debian(*options):
    """A clean container in the tests' network namespace, as a function that runs a shell command in it."""
    name = podman("run", "--detach", "--network=host", *OFFLINE, *options)
    try:
        yield lambda command, **more: podman("exec", name, "sh", "-ec", command, **more)
    finally:
        podman("rm", "--force", "--time=0", name)


def await_up(machine):
    wait_for(lambda: machine(f"cat {DATA}/env", check=False), "up", timeout=600)


@pytest.fixture(scope="module")
def machine(package):
    with debian("--systemd=always", "--cap-add=SYS_ADMIN", "--env=container=podman",
                f"--volume={package}:/lifestream.deb:ro",
                f"--volume={os.environ['LIFESTREAM_TEST_NATS']}:/opt/nats-server:ro",
                f"--volume={POSTGRES}:{POSTGRES}:ro", "test/debian",
                "sh", "-ec", """apt-get -qq update; apt-get -qq install --no-install-recommends systemd
                                exec /lib/systemd/systemd""") as shell:
        wait_for(lambda: shell("systemctl is-system-running --wait", check=False) in ("running", "degraded"),
                 "systemd", timeout=600)
        shell("DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends /lifestream.deb")
        shell("systemctl is-enabled lifestream; systemctl is-active lifestream")
        shell(f"""systemctl disable --now postgresql nats-server
                  printf '%s\\n' LIFESTREAM_FETCH_ALLOW={HOST}/32 LIFESTREAM_TRUSTED_PROXIES=127.0.0.1/32 \\
                      LIFESTREAM_EXTERNAL_URL=https://localhost >>/etc/lifestream/settings
                  systemctl restart lifestream""")
        yield shell
        print(shell("journalctl --unit lifestream --output cat | tail -n 60"))


@pytest.fixture(scope="module")
def client(machine, outside):
    await_up(machine)
    return Client("http://127.0.0.1:8420", machine(f"cat {DATA}/token"), outside)


def test_the_package_does_the_main_job_and_takes_backups(machine, client):
    client.save_until_enriched()
    assert "Moss" in machine("runuser -u lifestream -- lifestream list")
    assert client.await_backup().startswith("/var/backups/lifestream/")


@needs_model
def test_the_unit_can_run_the_embedding_model(machine, client, outside):
    machine(f"HF_ENDPOINT={outside.url()} runuser -u lifestream -- lifestream model get")
    client.assert_searches_by_meaning()


def test_installing_it_again_keeps_the_settings(machine, client):
    link = client.save_until_enriched()
    machine("dpkg --install /lifestream.deb")
    assert HOST in machine("cat /etc/lifestream/settings")
    client.await_enriched(link)
    client.save_until_enriched()


def test_caddy_passes_live_updates_and_a_large_import(client, outside, tmp_path):
    recipe = (ROOT / "deploy/Caddyfile").read_text().replace("links.example.org", "localhost")
    (tmp_path / "Caddyfile").write_text("{\nadmin off\nskip_install_trust\n}\n" + recipe)
    authority = tmp_path / "caddy/pki/authorities/local/root.crt"

    def send(method, path, body=None, **headers):
        connection = http.client.HTTPSConnection("localhost", timeout=300,
                                                 context=ssl.create_default_context(cafile=authority))
        connection.request(method, path, body, {"Authorization": f"Bearer {client.token}", **headers})
        return connection.getresponse()

    with background("caddy", "run", log=tmp_path / "log", cwd=tmp_path,
                    env=os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}):
        wait_for(lambda: "certificate obtained" in (tmp_path / "log").read_text(), "a certificate")
        assert json.load(send("POST", "/v1/session/codes"))["url"].startswith("https://localhost/")
        with send("GET", "/v1/tail") as tail:
            link = client.save_until_enriched()
            assert any(link.encode() in line for line in tail)

        assert client.post("/v1/tasks/fetch/pause").status < 300
        file = "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n" + "".join(
            f'<DT><A HREF="{outside.url(f"/imported/{number}")}" ICON="data:image/png;base64,{"A" * 6000}">Moss</A>\n'
            for number in range(IMPORTED))
        assert send("POST", "/v1/imports", file.encode()).status == 201
        assert client.ask("/v1/status")["database"]["links"]["total"] > IMPORTED


def test_both_servers_are_upgraded_although_the_stream_has_lost_its_tail(machine, client):
    def query(sql):
        return machine(f'. {DATA}/env; /usr/lib/postgresql/15/bin/psql "$DATABASE_URL" -Atc "{sql}"')

    machine(f"systemctl stop lifestream; cp -a {DATA}/nats /tmp/nats; systemctl start lifestream")
    link = client.save_until_enriched()
    before = set(query("select id from lifestream.events").split())
    version = machine(f"{POSTGRES}/bin/postgres --version").split()[-1].split(".")[0]
    machine(f"""systemctl stop lifestream
                rm -r {DATA}/nats; mv /tmp/nats {DATA}
                ln -s {POSTGRES} /usr/lib/postgresql/{version}; cp /opt/nats-server /usr/sbin/
                systemctl start lifestream""")

    # The move fails its check, and systemd starts `up` again, on the old cluster.
    await_up(machine)
    assert "or more of the old ledger's events" in machine("journalctl --unit lifestream")
    assert query("show server_version").startswith("15.")
    wait_for(lambda: query("select lifestream.in_step()") == "t", "the stream to be refilled", timeout=300)

    machine("systemctl stop lifestream; rm /usr/lib/postgresql/15/bin/postgres; systemctl start lifestream")
    await_up(machine)
    assert query("show server_version").startswith(f"{version}.")
    assert before <= set(query("select id from lifestream.events").split())
    assert machine(f"cat {DATA}/postgres/data.15/PG_VERSION") == "15"
    client.await_enriched(link)
    client.save_until_enriched()


def test_purging_the_package_keeps_the_log(machine):
    machine("dpkg --purge lifestream")
    assert machine("systemctl is-active lifestream", check=False) == "inactive"
    machine(f"test -d {DATA}/nats/jetstream && test ! -e /etc/lifestream/settings")


def test_a_clone_does_the_main_job(outside, tmp_path):
    run("git", "clone", "--bare", ROOT, tmp_path / "lifestream.git")
    with debian(f"--volume={tmp_path}:/git:ro", f"--env=LIFESTREAM_FETCH_ALLOW={HOST}/32",
                f"--env=HF_ENDPOINT={outside.url()}", "test/debian", "sleep", "infinity") as shell:
        shell("""apt-get -qq update; apt-get -qq install --no-install-recommends git
                 git clone --quiet file:///git/lifestream.git /src
                 (/src/scripts/run --listen 127.0.0.1:8430 || touch /failed) >/log 2>&1 &""")
        wait_for(lambda: "is running" in shell("test ! -e /failed && cat /log || { cat /log; false; }"),
                 "the build", timeout=3000)
        token = shell("cat /root/.local/share/lifestream/token")
        Client("http://127.0.0.1:8430", token, outside).save_until_enriched()
