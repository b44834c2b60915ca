"""Build the CPU image and run it as Compose would. It needs podman, but no registry."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
IMAGE = "localhost/hmn:check"
MADE_BASE = "localhost/hmn-base:bookworm"
PACKAGES = "python3,python3-venv,python3-pip,python-is-python3,ca-certificates"
# podman's own defaults are above what some hosts allow.
ULIMITS = ["--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024"]
CONFINED = ["--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges", "--network=none"]
FACT = "被告人王某醉酒驾驶小型轿车在道路上行驶，经鉴定其血液中乙醇含量为186mg/100ml。"
POST = (
    "import sys, httpx; print(httpx.post('http://127.0.0.1:8000' + sys.argv[1], timeout=120,"
    "headers={'content-type': sys.argv[2]}, content=sys.stdin.buffer.read()).text)"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", help="an image with Python (default: one made by mmdebstrap)")
    base = parser.parse_args().base
    for program in ("podman",) if base else ("podman", "mmdebstrap"):
        if not shutil.which(program):
            sys.exit("This needs: apt-get install podman runc mmdebstrap")
    build(base or make_base())
    container = podman("run", "--detach", *ULIMITS, *CONFINED, "--volume=/tmp", IMAGE)
    try:
        check(container)
    finally:
        podman("rm", "--force", "--volumes", container)
    size = int(podman("image", "inspect", "--format={{.Size}}", IMAGE))
    print(f"{IMAGE} passed, and is {size / 1e6:.0f} MB")


def make_base() -> str:
    if not podman("images", "--quiet", MADE_BASE):
        with tempfile.TemporaryDirectory() as folder:
            root = f"{folder}/root.tar"
            run("mmdebstrap", "--variant=minbase", f"--include={PACKAGES}", "bookworm", root)
            podman("import", root, MADE_BASE)
    return MADE_BASE


def build(base: str) -> None:
    # The host's network and certificates, so that pip reaches whatever index the host does.
    options = ["--network=host", "--volume=/etc/ssl/certs:/etc/ssl/certs:ro", *ULIMITS]
    if index := os.environ.get("PIP_INDEX_URL"):
        options.append(f"--build-arg=PIP_INDEX_URL={index}")
    # Only Docker's format keeps the health check.
    options += ["--format=docker", f"--build-arg=BASE={base}", "--target=cpu", f"--tag={IMAGE}"]
    podman("build", *options, f"--file={CHECKOUT}/docker/Dockerfile", str(CHECKOUT))


def check(container: str) -> None:
    def post(path: str, kind: str, body: str) -> str:
        return podman("exec", "-i", container, "python", "-c", POST, path, kind, given=body)

    expect("its health check passes", becomes_healthy(container))
    expect("it runs as user 10001", podman("exec", container, "id", "-u") == "10001")
    answer = post("/v1/predict", "application/json", json.dumps({"fact": FACT}))
    expect("a fact gets its article", '"133-1"' in answer)
    answer = post("/v1/analyze/file", "text/html", f"<html><p>{FACT}</p></html>")
    expect("a document is parsed and analysed", '"133-1"' in answer)
    podman("stop", "--time=30", container)
    status = podman("inspect", "--format={{.State.ExitCode}}", container)
    expect("it stops cleanly when told to", status == "0")


def becomes_healthy(container: str) -> bool:
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        command = ["podman", "healthcheck", "run", container]
        if subprocess.run(command, capture_output=True).returncode == 0:
            return True
        time.sleep(1)
    subprocess.run(["podman", "logs", container])
    return False


def expect(claim: str, holds: bool) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def podman(*words: str, given: str = "") -> str:
    # runc works on hosts whose mixed cgroups crun refuses.
    return run("podman", *(["--runtime=runc"] if shutil.which("runc") else []), *words, given=given)


def run(*words: str, given: str = "") -> str:
    done = subprocess.run(words, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{done.stdout[-3000:]}{done.stderr[-3000:]}FAILED: {' '.join(words[:3])}")
    return done.stdout.strip()


if __name__ == "__main__":
    main()
