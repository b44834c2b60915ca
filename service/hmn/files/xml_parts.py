"""The XML parts of a workbook, read in constant memory."""

import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from hmn.files.rows import damaged

_CHUNK_BYTES = 1 << 16
_MAX_ELEMENT_BYTES = 1 << 24


class _Builder(TreeBuilder):
    def doctype(self, name: str, pubid: str | None, system: str | None) -> None:
        raise damaged("the workbook declares XML entities, which no spreadsheet program does")


def children(archive: zipfile.ZipFile, part: str, parent: str) -> Iterator[Element]:
    """The whole children of the part's root, or of the root's child, that is called `parent`.

    `iterparse` would run Python for each cell. Here the parser builds the tree by itself, and
    whatever is finished is cut off after each chunk.
    """
    builder = _Builder()
    top = builder.start("top", {})
    parser = XMLParser(target=builder)
    found: Element | None = None
    held = 0
    with archive.open(part) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            parser.feed(chunk)
            held += len(chunk)
            if held > _MAX_ELEMENT_BYTES:
                raise damaged("the workbook holds a row or a text too large to read")
            if found is None:
                found = next(top.iterfind(f".//{{*}}{parent}"), None)
            if found is None:
                continue
            if len(found) > 1:
                yield from found[:-1]
                del found[:-1]
                held = 0
            if found is not top[0] and found is not top[0][-1]:
                # What follows the rows is of no use, but the checksum comes at the end.
                while stream.read(_CHUNK_BYTES):
                    pass
                break
        else:
            parser.close()
            found = next(top.iterfind(f".//{{*}}{parent}"), None) if found is None else found
    yield from () if found is None else found
