"""Reading .docx, and Word's single XML file, with ElementTree.

python-docx drops smart tags, which often hold the offence's date, and fails on a null
relationship. So this keeps the text of every element but those known to be no part of it.
"""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, fromstring

from hmn.readers.documents.limits import DocumentLimits
from hmn.readers.documents.problems import problem
from hmn.readers.documents.web_page import read_html, read_mhtml
from hmn.readers.documents.zip_directory import open_zip, read_entry

_MAX_PARTS = 10_000
# Deletions, properties, phonetic guides, and the headers and notes that Word's XML has inline.
_LEFT_OUT = {"del", "moveFrom", "pPr", "rPr", "sectPr", "rt", "footnote", "endnote"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = {"0", "false", "off"}


def read_docx(data: bytes, limits: DocumentLimits) -> list[str]:
    """The paragraphs of the body, with those of tables and text boxes where they stand."""
    with open_zip(io.BytesIO(data), _MAX_PARTS, "Word file") as archive:
        package = _WordPackage(archive, limits)
        return _paragraphs(fromstring(package.read(package.main)), package.embedded)


def read_word_xml(data: bytes, limits: DocumentLimits) -> list[str]:
    """As `read_docx`. Case systems fill such a file from a template, and name it .doc."""
    return _paragraphs(fromstring(data), lambda _: [])


class _WordPackage:
    """The parts of a .docx, whose names are not case-sensitive."""

    def __init__(self, archive: zipfile.ZipFile, limits: DocumentLimits) -> None:
        self._archive = archive
        self._limits = limits
        self._unpacked = 0
        self._entries = {_key(entry.filename): entry for entry in archive.infolist()}
        self.main = "word/document.xml"
        if self.main not in self._entries:
            self.main = self._target("", lambda link: link["Type"].endswith("/officeDocument"))

    def read(self, part: str) -> bytes:
        entry = self._entries[part]
        self._unpacked += entry.file_size
        self._limits.check_file(self._unpacked)
        return read_entry(self._archive, entry)

    def embedded(self, link_id: str) -> list[str]:
        """A web page inside the file, which is how many sites "export to Word"."""
        part = self._target(self.main, lambda link: link["Id"] == link_id)
        reader = {".mht": read_mhtml, ".mhtml": read_mhtml, ".htm": read_html, ".html": read_html}
        if (suffix := posixpath.splitext(part)[1]) not in reader:
            what = "a wrapper around another file: open it in Word and save it again"
            raise problem("unsupported_file", what=what)
        return reader[suffix](self.read(part), self._limits)

    def _target(self, part: str, wanted: Callable[[dict[str, str]], bool]) -> str:
        folder, name = posixpath.split(part)
        links = fromstring(self.read(posixpath.join(folder, "_rels", f"{name}.rels")))
        target = next(link.attrib["Target"] for link in links if wanted(link.attrib))
        return _key(posixpath.normpath(posixpath.join(folder, target)))


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


def _paragraphs(root: Element, embedded: Callable[[str], list[str]]) -> list[str]:
    body = root.find(".//{*}body")
    if body is None:
        raise problem("damaged_file", what="Word file")
    text = "".join(_pieces(body, embedded))
    if not text.strip() and any(_name(node) in ("blip", "imagedata") for node in body.iter()):
        raise problem("scanned_document")
    return [text]


def _pieces(parent: Element, embedded: Callable[[str], list[str]]) -> Iterator[str]:
    for node in parent:
        name = _name(node)
        if name == "t":
            yield (node.text or "").replace("\n", "")
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "AlternateContent":
            # The same text box, once for new versions of Word and once for old.
            yield from _pieces(node[0], embedded) if len(node) else ()
        elif name == "altChunk":
            yield from (f"{line}\n" for line in embedded(_attribute(node, "id") or ""))
        elif name == "p":
            yield from _paragraph(node, embedded)
        elif name not in _LEFT_OUT and not _is_unseen(node, name):
            yield from _pieces(node, embedded)


def _paragraph(node: Element, embedded: Callable[[str], list[str]]) -> Iterator[str]:
    """A text box follows the paragraph that it is anchored in, so that it splits no sentence."""
    boxes = list(_take_boxes(node))
    yield from _pieces(node, embedded)
    if node.find("{*}pPr/{*}rPr/{*}del") is None:
        yield "\n"
    for box in boxes:
        yield from _pieces(box, embedded)


def _take_boxes(parent: Element) -> Iterator[Element]:
    for node in parent:
        name = _name(node)
        if name in ("drawing", "pict", "AlternateContent"):
            if node.find(".//{*}txbxContent") is not None:
                box = Element("box")
                box.extend(node[:1] if name == "AlternateContent" else node)
                node.clear()
                yield box
        elif name not in _LEFT_OUT:
            yield from _take_boxes(node)


def _is_unseen(node: Element, name: str) -> bool:
    if name == "annotation":
        return _attribute(node, "type") != "Word.Insertion"
    if name == "r" and (hidden := node.find("{*}rPr/{*}vanish")) is not None:
        return _attribute(hidden, "val") not in _OFF
    return False


def _name(node: Element) -> str:
    return node.tag.rpartition("}")[2]


def _attribute(node: Element, name: str) -> str | None:
    return next((value for key, value in node.items() if key.endswith(f"}}{name}")), None)
