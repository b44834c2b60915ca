"""The Compose file, the Kubernetes manifests and the images' health check."""

import json
import os
import re
import sys
import tomllib
from pathlib import Path

import dockerfile
import kubernetes_validate
import pytest
import yaml
from programs import CHECKOUT, attempt, need, output
from servers import wait_until

from hmn.server.settings import ServerSettings

KUBERNETES = CHECKOUT / "deploy/kubernetes"
HEALTH_CHECK = [sys.executable, CHECKOUT / "docker/healthcheck.py"]


def settings_from(variables, monkeypatch):
    assert {name.removeprefix("HMN_").lower() for name in variables} <= set(
        ServerSettings.model_fields
    )
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return ServerSettings.read({})


def compose(*words):
    # Set, though empty, so that a developer's .env file changes nothing.
    env = {"PATH": os.environ["PATH"], "LISTEN": "", "HMN_API_KEYS": "", "HMN_WORKERS": ""}
    return output(need("docker-compose"), *words, cwd=CHECKOUT, env=env)


@pytest.fixture(scope="module")
def services():
    config = compose("--profile", "gpu", "--profile", "monitoring", "config")
    return yaml.safe_load(config)["services"]


def mounts(service):
    """Each bound file by its path in the container. Compose 1 writes a mount as one string."""
    pairs = [
        volume.split(":")[:2] if isinstance(volume, str) else [volume["source"], volume["target"]]
        for volume in service["volumes"]
    ]
    return {target: Path(source) for source, target in pairs if source.startswith("/")}


def test_compose_starts_only_the_service_unless_given_a_profile(services):
    assert {name: service.get("profiles") for name, service in services.items()} == {
        "hmn": None,
        "hmn-gpu": ["gpu"],
        "prometheus": ["monitoring"],
        "grafana": ["monitoring"],
    }
    ports = [port for service in services.values() for port in service["ports"]]
    assert all("127.0.0.1" in json.dumps(port) for port in ports)


@pytest.mark.parametrize("name", ["hmn", "hmn-gpu"])
def test_compose_builds_a_real_stage_and_gives_valid_settings(services, name, monkeypatch):
    service = services[name]
    assert service["build"]["target"] in dockerfile.read_stages()
    settings = settings_from(service["environment"], monkeypatch)
    grace = int(service["stop_grace_period"].removesuffix("s"))
    assert grace > settings.shutdown_delay + settings.shutdown_timeout


def test_the_monitoring_containers_find_their_files_and_each_other(services):
    def read(files, path):
        return yaml.safe_load(files[path].read_text())

    files = mounts(services["prometheus"])
    config = read(files, "/etc/prometheus/prometheus.yml")
    assert read(files, f"/etc/prometheus/{config['rule_files'][0]}")["groups"]
    assert config["scrape_configs"][0]["dns_sd_configs"][0]["names"][0] in services

    files = mounts(services["grafana"])
    (source,) = read(files, "/etc/grafana/provisioning/datasources/hmn.yml")["datasources"]
    assert source["url"].removeprefix("http://").split(":")[0] in services
    (provider,) = read(files, "/etc/grafana/provisioning/dashboards/hmn.yml")["providers"]
    assert read(files, f"{provider['options']['path']}/hmn.json")["panels"]


def test_the_build_context_holds_what_the_dockerfile_copies_and_no_more():
    rules = (CHECKOUT / ".dockerignore").read_text().splitlines()
    copied = {
        source
        for _, steps in dockerfile.read_stages().values()
        for instruction, argument in steps
        if instruction == "COPY" and not argument.startswith("--from")
        for source in argument.split()[:-1]
    }
    assert "*" in rules
    assert {rule[1:] for rule in rules if rule.startswith("!")} == copied


@pytest.fixture(scope="module")
def manifests():
    names = yaml.safe_load((KUBERNETES / "kustomization.yaml").read_text())["resources"]
    documents = [each for n in names for each in yaml.safe_load_all((KUBERNETES / n).read_text())]
    return {document["kind"]: document for document in documents}


def test_the_manifests_fit_the_kubernetes_schemas_and_each_other(manifests):
    for document in manifests.values():
        kubernetes_validate.validate(document, "1.30", strict=True)
    deployment = manifests["Deployment"]
    labels = deployment["spec"]["template"]["metadata"]["labels"]
    assert deployment["spec"]["selector"]["matchLabels"] == labels
    assert manifests["Service"]["spec"]["selector"] == labels
    assert manifests["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"] == labels
    scaled = manifests["HorizontalPodAutoscaler"]["spec"]["scaleTargetRef"]
    assert scaled["name"] == deployment["metadata"]["name"]


def test_the_pods_tag_is_the_release_so_a_node_cannot_keep_a_stale_image(manifests):
    (image,) = yaml.safe_load((KUBERNETES / "kustomization.yaml").read_text())["images"]
    (container,) = manifests["Deployment"]["spec"]["template"]["spec"]["containers"]
    assert (container["image"], container["imagePullPolicy"]) == (image["name"], "IfNotPresent")
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    assert image["newTag"] == project["version"]


def test_every_gpu_install_names_the_release_that_has_its_extras_and_the_cards_it_needs():
    paths = [CHECKOUT / "docker/Dockerfile", *CHECKOUT.glob("mk/*.mk"), *CHECKOUT.glob("docs/*.md")]
    installs = [
        (path.name, floor)
        for path in paths
        for floor in re.findall(r"onnxruntime-gpu\[[\w,]+\](?:>=(\d+)\.(\d+))?", path.read_text())
    ]
    assert {"Dockerfile", "bench.mk"} <= {name for name, _ in installs}
    assert [name for name, floor in installs if tuple(int(n or 0) for n in floor) < (1, 21)] == []
    for page in ("serving.md", "deployment.md"):
        assert "sm_75" in (CHECKOUT / "docs" / page).read_text()


def test_the_pod_fits_the_service(manifests, server, monkeypatch):
    pod = manifests["Deployment"]["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        assert server.client.get(container[probe]["httpGet"]["path"]).status_code == 200
    settings = settings_from({v["name"]: v["value"] for v in container["env"]}, monkeypatch)
    assert container["ports"][0]["containerPort"] == settings.port
    stopping = settings.shutdown_delay + settings.shutdown_timeout
    assert pod["terminationGracePeriodSeconds"] > stopping
    scratch = int(pod["volumes"][0]["emptyDir"]["sizeLimit"].removesuffix("Gi")) << 30
    assert scratch > settings.upload_quota_bytes


def test_the_health_check_follows_tls_and_readiness(start_server, tmp_path):
    pem = tmp_path / "both.pem"
    certificate = ["req", "-x509", "-nodes", "-newkey", "ed25519", "-subj", "/CN=court.test"]
    output(need("openssl"), *certificate, "-keyout", pem, "-out", pem)
    variables = {"HMN_TLS_CERT": str(pem), "HMN_API_KEYS": "key", "HMN_SHUTDOWN_DELAY": "600"}
    server = start_server(env=variables)
    variables["HMN_PORT"] = str(server.port)
    output(*HEALTH_CHECK, env=variables)
    server.process.terminate()
    wait_until(lambda: server.client.get("/readyz").is_error)
    failed = attempt(*HEALTH_CHECK, env=variables)
    server.process.kill()
    assert (failed.returncode, failed.stderr) == (1, "/readyz answered 503\n")
