"""ONNX Runtime sessions, sized for the CPUs that this process may really use."""

import io
import math
import os
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Literal

from hmn.errors import HmnError

# ONNX Runtime's own builds report to Microsoft unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

Device = Literal["cpu", "cuda", "auto"]

CPU = "CPUExecutionProvider"
CUDA = "CUDAExecutionProvider"
FATAL_ONLY = 4


class DeviceError(HmnError):
    """The device that was asked for cannot run the model."""

    code = "device_unavailable"


def available_cpus(root: Path = Path("/")) -> int:
    """The cores in this process's affinity mask, capped by its cgroup's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # Rounded down: a thread that exceeds the quota is frozen for the rest of each period.
    return max(1, math.floor(min([cores or 1, *_quotas(root)])))


def _quotas(root: Path) -> Iterator[float]:
    """Every CPU quota from this process's cgroup up to the top, in cgroup v2 and v1."""
    for membership in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, path = membership.split(":", 2)
        if controllers and "cpu" not in controllers.split(","):
            continue
        mount = root / "sys/fs/cgroup" / ("cpu" if controllers else "")
        group = Path(path.lstrip("/"))
        for folder in (mount / step for step in (group, *group.parents)):
            names = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            match " ".join(_read(folder / name) for name in names).split():
                case [quota, period] if quota.isdigit():
                    yield int(quota) / int(period)


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""


def may_use_cuda(device: Device) -> bool:
    """Whether a session on `device` would try CUDA. Asking does not touch the GPU."""
    return device != "cpu" and CUDA in onnxruntime.get_available_providers()


def session_options(threads: int | None) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or available_cpus()
    options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Faults reach the caller as exceptions; the runtime's own lines would break JSON logs.
    options.log_severity_level = FATAL_ONLY
    return options


def open_session(graph: bytes, threads: int | None, device: Device) -> onnxruntime.InferenceSession:
    """A session on `device`. Only `auto` may settle for the CPU."""
    options = session_options(threads)
    if device != "cpu":
        try:
            return open_on_cuda(graph, options)
        except DeviceError:
            if device == "cuda":
                raise
    return _open(graph, options, [CPU])


def _open(
    graph: bytes, options: onnxruntime.SessionOptions, providers: Sequence[object]
) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(graph, options, providers, enable_fallback=False)


def open_on_cuda(graph: bytes, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    if CUDA not in onnxruntime.get_available_providers():
        raise DeviceError(
            "cannot use CUDA: this onnxruntime has no CUDA provider; "
            "uninstall it and install onnxruntime-gpu"
        )
    # Finds the CUDA libraries that pip installed, and prints the names of any that are missing.
    with redirect_stdout(io.StringIO()) as complaints:
        onnxruntime.preload_dlls()
    # TF32 keeps ten bits of mantissa, which would move scores away from the CPU's.
    providers = [(CUDA, {"use_tf32": "0"}), CPU]
    try:
        session = _open(graph, options, providers)
    except Exception as error:  # The runtime's exceptions share no base class.
        raise DeviceError(f"cannot use CUDA: {' '.join(str(error).split())}") from None
    if session.get_providers()[0] != CUDA:
        cause = complaints.getvalue().partition("\n")[0] or "check the driver, CUDA and cuDNN"
        raise DeviceError(f"cannot use CUDA: its provider did not load: {cause}")
    return session
