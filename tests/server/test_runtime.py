"""Sizing from the CPUs, the choice of device, and settings."""

import os
from pathlib import Path

import pytest
from servers import refusal

from hmn.bundle.folder import DEFAULT_BUNDLE
from hmn.errors import InputError
from hmn.inference import runtime
from hmn.server import settings
from hmn.server.settings import ServerSettings

without_cuda = pytest.mark.skipif(runtime.may_use_cuda("auto"), reason="onnxruntime has CUDA here")
V1 = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.fixture(autouse=True)
def _no_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("HMN_")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("membership", "files", "cpus"),
    [
        ("0::/", {}, 16),
        ("0::/", {"cpu.max": "max 100000\n"}, 16),
        ("0::/", {"cpu.max": "250000 100000\n"}, 2),
        ("0::/", {"cpu.max": "50000 100000\n"}, 1),
        ("0::/", {"cpu.max": "6400000 100000\n"}, 16),
        ("0::/a/b", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/abc", V1 | {"cpu/cpu.cfs_quota_us": "400000\n"}, 4),
        ("2:cpu:/", V1 | {"cpu/cpu.cfs_quota_us": "-1\n"}, 16),
    ],
)
def test_the_quota_caps_the_affinity(tmp_path, monkeypatch, membership, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert runtime.available_cpus(tmp_path) == cpus


@pytest.mark.parametrize(("workers", "sized"), [(0, (8, 1)), (2, (2, 4)), (12, (12, 1))])
def test_workers_and_threads_share_the_cores(monkeypatch, workers, sized):
    monkeypatch.setattr(settings, "available_cpus", lambda: 8)
    chosen = ServerSettings(workers=workers)
    assert (chosen.workers, chosen.threads) == sized


def test_a_flag_beats_a_variable_and_an_empty_variable_is_unset(monkeypatch):
    for name, value in {"PORT": "1", "MAX_CASES": "7", "STATUTE": "", "MODEL": "a=x, b=y"}.items():
        monkeypatch.setenv(f"HMN_{name}", value)
    chosen = ServerSettings.read({"port": "2"})
    assert (chosen.port, chosen.max_cases, chosen.statute) == (2, 7, None)
    assert chosen.folders() == {"a": "x", "b": "y"}


def test_models_are_named():
    folders = ServerSettings(model=["runs/lr=1", "北京=b", "national=default"]).folders()
    assert folders == {"default": "runs/lr=1", "北京": "b", "national": "default"}
    with pytest.raises(InputError, match="two models are called default"):
        ServerSettings(model=["a", "b"]).folders()


def test_every_setting_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/serving.md").read_text(encoding="utf-8")
    for name, field in ServerSettings.model_fields.items():
        flag, variable = f"--{name.replace('_', '-')}", f"HMN_{name.upper()}"
        assert f"`{flag if field.description else variable}" in manual


@without_cuda
def test_cuda_that_is_not_there_stops_start_up():
    assert "install onnxruntime-gpu" in refusal("--device", "cuda", "--threads", 2)


@without_cuda
def test_auto_says_what_it_chose(start_server):
    server = start_server("--device", "auto", "--threads", 2, "--log-level", "error")
    (ready,) = server.logs("ready")
    (model,) = server.client.get("/v1/models").json()["models"]
    assert ready["provider"] == model["provider"] == runtime.CPU


@without_cuda
@pytest.mark.filterwarnings("ignore:Specified provider")
def test_cuda_that_is_listed_but_does_not_load_is_refused(monkeypatch):
    graph = next(DEFAULT_BUNDLE.glob("**/*.onnx")).read_bytes()
    monkeypatch.setattr(runtime.onnxruntime, "get_available_providers", lambda: [runtime.CUDA])
    with pytest.raises(runtime.DeviceError, match="cannot use CUDA"):
        runtime.open_session(graph, 1, "cuda")
    assert runtime.open_session(graph, 1, "auto").get_providers() == [runtime.CPU]
