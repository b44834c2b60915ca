"""The XML parts of a workbook, read in constant memory."""

import posixpath
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from hmn.readers.rows import damaged

_CHUNK_BYTES = 1 << 16
_MAX_ELEMENT_BYTES = 1 << 24


class _Builder(TreeBuilder):
    def doctype(self, name: str, pubid: str | None, system: str | None) -> None:
        raise damaged("the workbook declares XML entities, which no spreadsheet program does")


class Package:
    """A workbook's parts. Excel ignores the letter case, escapes and slashes of their names."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {part_name(part.filename): part for part in archive.infolist()}

    def __contains__(self, part: str) -> bool:
        return part_name(part) in self._parts

    def children(self, part: str, parent: str) -> Iterator[Element]:
        """The whole children of `parent`, which is the part's root or a child of that."""
        return _children(self._archive, self._parts[part_name(part)], parent)


def part_name(path: str) -> str:
    """The one spelling of a part's path."""
    return posixpath.normpath(unquote(path).replace("\\", "/").lower()).lstrip("/")


def _children(archive: zipfile.ZipFile, part: zipfile.ZipInfo, parent: str) -> Iterator[Element]:
    """`iterparse` would run Python for each cell.

    Here the parser builds the tree by itself, and whatever is finished is cut off after each chunk.
    """
    builder = _Builder()
    top = builder.start("top", {})
    parser = XMLParser(target=builder)
    held = 0
    with archive.open(part) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            parser.feed(chunk)
            held += len(chunk)
            if held > _MAX_ELEMENT_BYTES:
                raise damaged("the workbook holds a row or a text too large to read")
            if not len(top) or not len(root := top[0]):
                continue
            found = _find(root, parent)
            if found is not None and found is not root and found is not root[-1]:
                # What follows is of no use, but the checksum comes at the end.
                while stream.read(_CHUNK_BYTES):
                    pass
                break
            growing = root[-1] if found is None else found
            if len(growing) > 1:
                yield from () if found is None else growing[:-1]
                del growing[:-1]
                held = 0
        else:
            parser.close()
    found = _find(top[0], parent)
    yield from () if found is None else found


def _find(root: Element, name: str) -> Element | None:
    return root if root.tag.endswith(f"}}{name}") else root.find(f"{{*}}{name}")
