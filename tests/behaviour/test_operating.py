"""Probes, metrics, logs, TLS and shutdown."""
import json
import os
import re
import signal
import socket
import subprocess
import time

import pytest

from harness import Reply, run_cli, wait_for
from harness.api import Api
from harness.ports import reserved_port

ARTICLE = "<title>Moss</title><p>Moss grows slowly on north walls.</p>"


def free_port(host):
    with socket.create_server((host, 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def watched(make_module_stack):
    host = "127.0.9.1"  # an address of its own, so that the next ports are free too
    first = free_port(host)
    stack = make_module_stack({"LIFESTREAM_ADMIN_LISTEN": f"{host}:{first}", "LIFESTREAM_LOG_FORMAT": "json",
                               "LIFESTREAM_LOG_LEVEL": "debug"})
    stack.admin = {name: Api(f"http://{host}:{first + place}", None, lambda body: None)
                   for place, name in enumerate(["materializer", "ingest", "fetcher", "enricher"])}
    return stack


def samples(api):
    lines = re.findall(r"^lifestream_(.+) (\S+)$", api.get("/metrics").text, re.MULTILINE)
    return {name: float(value) for name, value in lines}


def test_metrics_and_logs(watched, site):
    receipt = watched.api.post("/v1/links", {"url": site.add("/a", ARTICLE).replace("://", "://name:hunter2@")}).json
    watched.wait_link(receipt["subject_id"])
    found = {name: samples(api) for name, api in watched.admin.items()}
    assert all(metrics["ready"] == 1 for metrics in found.values())
    assert found["ingest"]['http_requests_total{route="/v1/links",status="201"}'] == 1
    assert found["ingest"]['http_request_seconds_bucket{route="/v1/links",le="+Inf"}'] == 1
    assert found["fetcher"]['jobs_total{agent="fetcher",outcome="ok"}'] == 1
    assert found["enricher"]['job_seconds_count{agent="enricher",lane="live"}'] == 1
    assert found["materializer"]['messages_stored_total{lane="live"}'] >= 2
    assert 'consumer_lag{consumer="materializer-bulk"}' in found["materializer"]
    assert watched.api.get("/metrics").status == 404

    lines = [json.loads(line) for line in watched.log.splitlines() if line.startswith("{")]
    assert {line["service"] for line in lines if line.get("correlation_id") == receipt["event_id"]} == {
        "ingest", "fetcher", "enricher"}
    for secret in "hunter2", watched.token, *(re.search(r":(\w+)@", watched.env[url])[1]
                                              for url in ("NATS_URL", "DATABASE_URL")):
        assert secret not in watched.log


def test_readiness_follows_dependencies_and_liveness_does_not(watched):
    fetcher = watched.admin["fetcher"]
    settings = {"LIFESTREAM_ADMIN_LISTEN": fetcher.address}
    assert run_cli("probe", env=settings).stdout == "ready\n"
    with watched.paused("postgres"):
        assert "PostgreSQL" in run_cli("probe", env=settings, status=1).stdout
        run_cli("probe", "alive", env=settings)
    assert fetcher.get("/readyz").status == 200


def test_sigterm_hands_work_back(watched, site):
    def hang_once(request):
        if len(site.requests) == 1:
            site.closing.wait()
        return Reply(ARTICLE)

    subject_id = watched.save(site.add("/slow", hang_once))
    wait_for(lambda: site.requests)
    start = time.monotonic()
    watched.kill("fetcher", signal.SIGTERM)
    assert time.monotonic() - start < 10
    watched.wait_link(subject_id)


@pytest.fixture
def port():
    with reserved_port() as port:
        yield port


def test_tls_to_nats(make_stack, tmp_path, port):
    def certificate(name):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost",
                        "-keyout", f"{name}.key", "-out", f"{name}.pem"], cwd=tmp_path, check=True, capture_output=True)
        return tmp_path / f"{name}.pem"

    trusted, other = certificate("server"), certificate("other")
    settings = {"NATS_URL": f"tls://name:word@localhost:{port}", "LIFESTREAM_NATS_CA_FILE": trusted}
    with subprocess.Popen(["nats-server", "-a", "127.0.0.1", "-p", str(port), "-js", "-sd", tmp_path, "--user", "name",
                           "--pass", "word", "--tls", "--tlscert", trusted, "--tlskey", tmp_path / "server.key"],
                          env={"PATH": os.environ["PATH"] + ":/usr/sbin"}, stderr=subprocess.DEVNULL) as server:
        try:
            stack = make_stack(settings, without=["fetcher"])
            events = [{"event_type": "bell.rang", "subject_id": f"bell:{n}"} for n in range(5000)]
            assert stack.api.post("/v1/events", events).status in (201, 202)
            wait_for(lambda: stack.sql("select count(*) from events")[0].count == len(events))
            assert "SSL" in stack.cli("doctor", env={"LIFESTREAM_NATS_CA_FILE": other}, status=1).stdout
            stack.stop()
        finally:
            server.terminate()
