"""From one document's bytes to its text."""

import io
from functools import partial

from hmn.readers.documents.detection import Format, find_format
from hmn.readers.documents.isolation import run_isolated
from hmn.readers.documents.limits import DEFAULT_LIMITS, DocumentLimits
from hmn.readers.documents.plain_text import read_plain_text
from hmn.readers.documents.problems import problem
from hmn.readers.documents.withheld import is_withheld
from hmn.readers.documents.zip_directory import open_zip

_REFUSED = {
    Format.RTF: ("rtf_file", ""),
    Format.OFD: ("ofd_file", ""),
    Format.LOCKED: ("password_protected", ""),
    Format.IMAGE: ("scanned_document", "the file"),
    Format.XLS: ("not_a_document", ""),
    Format.XLSX: ("not_a_document", ""),
    Format.ODT: ("unsupported_file", "OpenDocument: save it as .docx"),
    Format.SLIDES: ("unsupported_file", "a presentation: send the judgment as .docx"),
    Format.ZIP: ("unsupported_file", "a zip under a document's name: unpack it first"),
}
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b", b"\xfd7zXZ", b"(\xb5/\xfd", b"BZh9")


def read_document(data: bytes, limits: DocumentLimits = DEFAULT_LIMITS) -> str:
    """The text of a document in any format, or an `InputError` that says why there is none.

    It blocks while a child process parses the file, and may be called from many threads.
    """
    limits.check_file(len(data))
    found = find_format(io.BytesIO(data))
    if found in (Format.ZIP, Format.XLSX):
        # A Word file that was cut off early looks like either.
        open_zip(io.BytesIO(data), limits.max_members, "file").close()
    if found in _REFUSED:
        code, what = _REFUSED[found]
        raise problem(code, what=what)
    if found is not Format.OTHER:
        text = run_isolated(partial(_parse, found, limits), data, limits)
    elif data.startswith(_OTHER_ARCHIVES):
        raise problem("unsupported_file", what="an archive other than zip: unpack it first")
    else:
        text = read_plain_text(data, limits)
    if not text.strip():
        raise problem("empty_file", what="document holds no text")
    if is_withheld(text):
        raise problem("withheld_judgment")
    return text


def _parse(found: Format, limits: DocumentLimits, data: bytes) -> str:
    from hmn.readers.documents.parsers import parse

    return parse(found, data, limits)
