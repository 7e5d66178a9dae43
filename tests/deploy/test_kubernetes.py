"""deploy/kubernetes: judged by a real API server, and run as pods by `podman kube play`."""
import base64
import contextlib
import json
import shutil

import pytest
import yaml

from containers import HOST, Client, assert_forgetting_scrubs, assert_reaps_orphans, background, podman, run
from harness import ROOT, wait_for

STAND_INS = {"nats": "localhost/test/nats", "postgres": "localhost/test/postgres"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    copy = tmp_path_factory.mktemp("deploy")
    for part in "kubernetes", "servers":
        shutil.copytree(ROOT / "deploy" / part, copy / part, ignore=shutil.ignore_patterns("secrets"))
    run(ROOT / "deploy/make-secrets", copy / "kubernetes/base/secrets")
    base = copy / "kubernetes/base/kustomization.yaml"
    base.write_text(base.read_text().replace("literals:\n", f"literals:\n      - LIFESTREAM_FETCH_ALLOW={HOST}/32\n"))
    return copy / "kubernetes"


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    state = tmp_path_factory.mktemp("cluster")
    run("openssl", "genrsa", "-out", state / "key", "2048")
    (state / "tokens").write_text("test,admin,1,system:masters\n")

    def call(*arguments, **options):
        return run("kubectl", "--kubeconfig=/dev/null", "--server=https://127.0.0.1:6443", "--token=test",
                   f"--cache-dir={state}/cache", "--insecure-skip-tls-verify", *arguments, **options)

    with background("etcd", log=state / "etcd.log", cwd=state), background(
            "kube-apiserver", "--etcd-servers=http://127.0.0.1:2379", "--cert-dir=certs", "--token-auth-file=tokens",
            "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.0.0.0/24", "--service-account-issuer=test",
            "--service-account-key-file=key", "--service-account-signing-key-file=key",
            log=state / "api.log", cwd=state):
        wait_for(lambda: call("get", "--raw=/readyz", check=False) == "ok", "the API server", timeout=300)
        yield call


def test_the_api_server_accepts_everything_as_restricted(kubectl, folder):
    strictly = ("apply", "--validate=strict", "--warnings-as-errors")
    assert "statefulset.apps/postgres created" in kubectl(*strictly, "-k", folder / "base")
    assert "postgres" not in kubectl(*strictly, "-k", folder / "ha")
    kubectl(*strictly, "-f", folder / "ingress.yaml")
    (folder / "mine").mkdir()
    (folder / "mine/kustomization.yaml").write_text(
        "{namespace: lifestream, resources: [../base], components: [../s3]}")
    assert "networkpolicy.networking.k8s.io/files created" in kubectl(*strictly, "-k", folder / "mine")
    with pytest.raises(AssertionError, match="would violate PodSecurity"):
        kubectl("create", "deployment", "lax", "--image=x", "--namespace=lifestream", "--warnings-as-errors")


def as_config_map(secret):
    data = {key: base64.b64decode(value).decode() for key, value in secret["data"].items()}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": secret["metadata"], "data": data}


class Pods:
    """Stands in for the controllers: makes a pod of each replica, with its Services' names as aliases."""

    def __init__(self, overlay):
        self.objects = list(yaml.safe_load_all(run("kubectl", "kustomize", overlay)))

    def of_kind(self, *kinds):
        return [item for item in self.objects if item["kind"] in kinds]

    def start(self, name, template, claims=()):
        pod = json.loads(json.dumps(template)) | {"apiVersion": "v1", "kind": "Pod"}
        pod["metadata"]["name"] = name
        app, spec = pod["metadata"]["labels"]["app"], pod["spec"]
        spec["volumes"] += [{"name": claim["metadata"]["name"], "persistentVolumeClaim": {"claimName": name}}
                            for claim in claims]
        [container] = spec["containers"]
        container["image"] = STAND_INS.get(app, container["image"])
        container.pop("ports", None)  # podman would publish them
        aliases = f"alias={app},alias={name}.{app}-peers"
        # podman 4.3 crashes on a Secret's volume, or leaves it in base64, so each goes as a ConfigMap.
        for volume in spec["volumes"]:
            if "secret" in volume:
                volume["configMap"] = {"name": volume.pop("secret")["secretName"]}
        documents = [*map(as_config_map, self.of_kind("Secret")), *self.of_kind("ConfigMap"), pod]
        podman("kube", "play", "--start=false", f"--network=test:{aliases}", "-", input=yaml.safe_dump_all(documents))
        # What the kubelet does for fsGroup.
        for volume in json.loads(podman("inspect", f"{name}-{container['name']}"))[0]["Mounts"]:
            if volume["RW"] and "fsGroup" in spec["securityContext"] or volume["Destination"] in ("/tmp", "/index"):
                run("chmod", "1777", volume["Source"])
        podman("pod", "start", name)

    def start_all(self, *kinds):
        for item in self.of_kind(*kinds):
            for number in range(item["spec"].get("replicas", 1)):
                self.start(f"{item['metadata']['name']}-{number}", item["spec"]["template"],
                           item["spec"].get("volumeClaimTemplates", ()))

    def address(self, pod):
        infra = podman("pod", "inspect", "--format={{.InfraContainerID}}", pod)
        return podman("inspect", "--format={{.NetworkSettings.Networks.test.IPAddress}}", infra)

    def await_probes(self):
        """Asks what the kubelet would."""
        for item in self.of_kind("StatefulSet", "Deployment"):
            pod, [container] = f"{item['metadata']['name']}-0", item["spec"]["template"]["spec"]["containers"]
            ports = {port["name"]: port["containerPort"] for port in container["ports"]}
            for probe in (value for key, value in container.items() if key.endswith("Probe")):
                if "exec" in probe:
                    podman("exec", f"{pod}-{container['name']}", *probe["exec"]["command"])
                    continue
                url = f"http://{self.address(pod)}:{ports[probe['httpGet']['port']]}{probe['httpGet']['path']}"
                wait_for(lambda: run("curl", "-sfo/dev/null", "-w%{http_code}", url, check=False) == "200", url, 120)


@contextlib.contextmanager
def playing(folder, overlay):
    podman("network", "create", "test")
    try:
        yield Pods(folder / overlay)
    finally:
        for name in podman("ps", "--all", "--filter=label=app", "--format={{.Names}}").split():
            print(name, run("sh", "-c", f"podman logs --tail=8 {name} 2>&1", check=False))
        podman("network", "rm", "--force", "--time=1", "test")
        podman("volume", "prune", "--force")


def connect(pods, folder, outside):
    token = (folder / "base/secrets/owner/token").read_text().strip()
    return Client(f"http://{pods.address('ingest-0')}:8420", token, outside)


def test_the_base_runs(image, folder, outside):
    with playing(folder, "base") as pods:
        pods.start_all("StatefulSet", "Deployment")
        client = connect(pods, folder, outside)
        client.save_until_enriched()
        pods.await_probes()
        [database] = [item["spec"]["template"]["spec"]["containers"][0] for item in pods.of_kind("StatefulSet")
                      if item["metadata"]["name"] == "postgres"]
        podman("exec", "postgres-0-postgres", *database["lifecycle"]["postStart"]["exec"]["command"])
        assert_forgetting_scrubs("postgres-0-postgres", client)
        assert_reaps_orphans("fetcher-0-service")
        pods.start("backup", pods.of_kind("CronJob")[0]["spec"]["jobTemplate"]["spec"]["template"])
        assert client.await_backup().startswith("/backups/")


def test_the_overlay_goes_on_without_a_nats_server_and_a_copy_of_each_service(image, folder, outside):
    with playing(folder, "ha") as pods:
        [database] = [item["spec"] for item in Pods(folder / "base").of_kind("StatefulSet")
                      if item["metadata"]["name"] == "postgres"]
        Pods(folder / "base").start("postgres-0", database["template"], database["volumeClaimTemplates"])
        pods.start_all("StatefulSet", "Deployment")
        client = connect(pods, folder, outside)
        link = client.save_until_enriched()
        pods.await_probes()

        report = json.loads(run("curl", "-sf", f"http://{pods.address('nats-0')}:8222/jsz?streams=true"))
        cluster = report["account_details"][0]["stream_detail"][0]["cluster"]
        assert len(cluster["replicas"]) == 2
        copies = [f"{item['metadata']['name']}-1" for item in pods.of_kind("Deployment")]
        podman("pod", "kill", cluster["leader"], *copies)
        client.save_until_enriched()
        client.await_enriched(link)
