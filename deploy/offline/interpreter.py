"""Packs the running Python, for targets that have none: Kylin and UOS come with 3.7.

Their glibc may be older than the one that this Python was built for, so the archive also holds
the C libraries and their loader. It then needs only a Linux kernel of the same architecture.
"""

import re
import subprocess
import sys
import sysconfig
import tarfile
from collections.abc import Iterator
from pathlib import Path

# Parts of the standard library that the service has no use for. Some would bring GPL libraries.
UNUSED = re.compile(
    r"__pycache__|(site|dist)-packages|config-3.*|test|idlelib|ensurepip|lib2to3|turtledemo"
    r"|sitecustomize\.py|_?(tkinter|curses|g?dbm|readline|nis|test[a-z]+)(_panel)?(\..*so)?"
)
# What a manylinux wheel may expect of the system.
WHEEL_LIBRARIES = [
    *("libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0", "libutil.so.1"),
    *("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1"),
]
LINKED = re.compile(r"^\s*(?:(\S+) => )?(/.*) \(0x[0-9a-f]+\)$", re.M)


def pack_interpreter(archive: Path) -> None:
    """Writes bin/python, the standard library and, under system/, the C libraries."""
    python = Path(sys.executable).resolve()
    standard = Path(sysconfig.get_path("stdlib"))
    modules = [
        path for path in standard.glob("lib-dynload/*.so") if not UNUSED.fullmatch(path.name)
    ]
    libraries = dict(linked_libraries([python, *modules]))
    if "ld.so" not in libraries or "--argv0" not in run(libraries["ld.so"], "--help"):
        sys.exit("carrying Python takes glibc 2.33 or later here: or pass --no-interpreter")
    for name in WHEEL_LIBRARIES:
        libraries.setdefault(name, libraries["libc.so.6"].with_name(name))
        if not libraries[name].exists():
            sys.exit(f"this machine lacks {name}: install it, or pass --no-interpreter")
    with tarfile.open(archive, "w:gz", compresslevel=1, dereference=True) as packed:
        packed.add(python, "bin/python", filter=wanted)
        packed.add(standard, f"{sys.platlibdir}/{standard.name}", filter=wanted)
        for name, path in libraries.items():
            packed.add(path, f"system/{name}", filter=wanted)


def linked_libraries(programs: list[Path]) -> Iterator[tuple[str, Path]]:
    """Each library by the name that it is asked for. The loader is called ld.so."""
    for name, path in LINKED.findall(run("ldd", *programs)):
        yield "ld.so" if Path(path).name.startswith("ld-linux") else name, Path(path)


def wanted(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    if UNUSED.fullmatch(Path(entry.name).name):
        return None
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    return entry


def run(*words: str | Path) -> str:
    return subprocess.run(words, capture_output=True, text=True).stdout
