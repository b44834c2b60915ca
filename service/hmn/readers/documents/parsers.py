"""Which parser reads which format. Only the child process imports this."""

from collections.abc import Callable, Iterable

from hmn.errors import InputError
from hmn.readers.documents.detection import Format
from hmn.readers.documents.doc import read_doc
from hmn.readers.documents.docx import read_docx, read_word_xml
from hmn.readers.documents.limits import DocumentLimits
from hmn.readers.documents.paragraphs import join_paragraphs
from hmn.readers.documents.pdf import read_pdf
from hmn.readers.documents.problems import problem
from hmn.readers.documents.web_page import read_html, read_mhtml

# Each format's parser, which gives paragraphs, and what a message calls the file.
_PARSERS: dict[Format, tuple[Callable[[bytes, DocumentLimits], Iterable[str]], str]] = {
    Format.DOC: (read_doc, "Office file"),
    Format.DOCX: (read_docx, "Word file"),
    Format.WORD_XML: (read_word_xml, "Word file"),
    Format.PDF: (read_pdf, "PDF"),
    Format.HTML: (read_html, "web page"),
    Format.MHTML: (read_mhtml, "web page"),
}


def parse(found: Format, data: bytes, limits: DocumentLimits) -> str:
    """A document's text, a paragraph a line."""
    parser, name = _PARSERS[found]
    try:
        text = join_paragraphs(parser(data, limits))
    except (InputError, MemoryError):
        raise
    except BaseException:  # a panic in Rust is no `Exception`
        raise problem("damaged_file", what=name) from None
    limits.check_chars(len(text))
    return text
