"""A bundle folder: checked whole when read, and written whole or not at all."""

import hashlib
import json
import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import orjson
from pydantic import ValidationError

from hmn.bundle.manifest import FORMAT, Manifest
from hmn.errors import BundleError, InputError, first_fault
from hmn.taxonomy.scheme import Taxonomy

DEFAULT_BUNDLE = Path(__file__).parents[1] / "models" / "default"
MANIFEST = "manifest.json"
TAXONOMY = "taxonomy.json"
_OWN_CHECKSUM = "checksum"


@dataclass(frozen=True)
class Bundle:
    path: Path
    version: str
    manifest: Manifest
    taxonomy: Taxonomy
    files: dict[str, bytes]

    @classmethod
    def read(cls, path: Path | str | None = None) -> "Bundle":
        """The bundle in a folder; None or the word `default` is the shipped one."""
        folder = DEFAULT_BUNDLE if path is None or str(path) == "default" else Path(path)
        try:
            return _read(folder)
        except OSError as error:
            cause = f"{Path(error.filename or folder).name}: {error.strerror}"
        except ValidationError as error:
            cause = f"it is damaged: {first_fault(error)}"
        except BundleError as error:
            cause = str(error)
        raise BundleError(f"cannot load the bundle {folder}: {cause}")


def _read(folder: Path) -> Bundle:
    try:
        fields = orjson.loads((folder / MANIFEST).read_bytes())
        newer = fields["format"] > FORMAT
    except (orjson.JSONDecodeError, KeyError, TypeError):
        raise BundleError(f"{MANIFEST} is damaged") from None
    if newer:
        raise BundleError(
            f"its format {fields['format']} is newer than this release reads ({FORMAT}): "
            "upgrade hmn"
        )
    checksum = fields.pop(_OWN_CHECKSUM, None)
    if checksum != _checksum_of_fields(fields):
        raise BundleError(f"{MANIFEST} is damaged: its checksum does not match")
    manifest = Manifest.model_validate(fields)
    files = {}
    for name, expected in manifest.checksums.items():
        if Path(name).name != name:
            raise BundleError(f"{MANIFEST} names a file outside the folder")
        files[name] = (folder / name).read_bytes()
        if _checksum(files[name]) != expected:
            raise BundleError(f"{name} is damaged: its checksum does not match")
    needed = {n for e in manifest.experts for n in (e.graph, e.vocabulary, e.taxonomy)}
    if missing := (needed | {TAXONOMY}) - files.keys():
        raise BundleError(f"{MANIFEST} has no checksum for {min(missing)}")
    taxonomy = Taxonomy.model_validate_json(files[TAXONOMY])
    return Bundle(folder, checksum[:16], manifest, taxonomy, files)


def check_replaceable(out: Path) -> None:
    """Refuses a target that holds anything but a bundle, which writing would destroy."""
    if not out.exists():
        return
    try:
        own = {MANIFEST, *orjson.loads((out / MANIFEST).read_bytes())["checksums"]}
    except (OSError, ValueError, KeyError, TypeError):
        own = set()
    if not out.is_dir() or {entry.name for entry in out.iterdir()} - own:
        raise InputError(f"{out} holds other files than a bundle's: choose a new folder")


def write_bundle(
    out: Path, manifest: Manifest, taxonomy: Taxonomy, files: Mapping[str, bytes]
) -> None:
    check_replaceable(out)
    contents = {**files, TAXONOMY: taxonomy.to_json().encode()}
    fields = manifest.model_dump(mode="json")
    fields["checksums"] = {name: _checksum(contents[name]) for name in sorted(contents)}
    fields[_OWN_CHECKSUM] = _checksum_of_fields(fields)
    contents[MANIFEST] = orjson.dumps(fields, option=orjson.OPT_INDENT_2) + b"\n"

    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=f".{out.name}.") as staging:
        fresh, previous = Path(staging, "fresh"), Path(staging, "previous")
        fresh.mkdir()
        for name, content in contents.items():
            with (fresh / name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        try:
            if out.exists():
                out.rename(previous)
            fresh.rename(out)
        finally:
            if previous.exists() and not out.exists():
                previous.rename(out)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checksum_of_fields(fields: object) -> str:
    # The standard library's spelling of numbers is fixed; orjson's has changed between releases.
    return _checksum(json.dumps(fields, sort_keys=True).encode())
