"""Judges a file by its content. Passing proves the format, never that a document is genuine."""

import hashlib
import math
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

import pypdfium2
from django.utils.translation import gettext as _
from PIL import Image

from onboarding.schema import JPEG, MAX_FILE_BYTES, PDF, PNG, Code

MAX_PIXELS = 60_000_000
MAX_PAGES = 30
FORMAT_NAMES = {PNG: "PNG", JPEG: "JPEG", PDF: "PDF"}
HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")

# pdfium is not thread-safe, and one decoded picture at a time keeps memory bounded.
decoding = threading.RLock()
# MAX_PIXELS is lower than the size that Pillow warns of.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


class UnusableFile(Exception):
    def __init__(self, message: str, code: Code = Code.FILE_TYPE) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, repr=False)
class CheckedFile:
    content: bytes
    media_type: str
    sha256: str
    pages: int = 1
    # Of a picture; a PDF has none.
    longest_side: int | None = None


def inspect_file(content: bytes, accepts: Sequence[str]) -> CheckedFile:
    if len(content) > MAX_FILE_BYTES:
        message = _("The file is larger than 5 MiB. Lower its resolution or compress it, then upload it again.")
        raise UnusableFile(message, Code.FILE_TOO_LARGE)
    if not content:
        raise UnusableFile(_("The file is empty. Save or photograph the document again, then upload that."))
    media_type = _media_type(content)
    if media_type not in accepts:
        raise UnusableFile(_wrong_type_message(content, accepts))
    sha256 = hashlib.sha256(content).hexdigest()
    if media_type == PDF:
        return CheckedFile(content, PDF, sha256, pages=_count_pages(content))
    return CheckedFile(content, media_type, sha256, longest_side=_longest_side(content))


@contextmanager
def opened_pdf(content: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with decoding:
        pdf = pypdfium2.PdfDocument(content)
        try:
            yield pdf
        finally:
            pdf.close()


def _media_type(content: bytes) -> str:
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return PNG
    if content.startswith(b"\xff\xd8\xff"):
        return JPEG
    return PDF if b"%PDF-" in content[:1024] else ""


def _wrong_type_message(content: bytes, accepts: Sequence[str]) -> str:
    if content[4:8] == b"ftyp" and content[8:12] in HEIF_BRANDS:
        return _(
            "This is a HEIC photo, which cannot be read here. Convert it to JPEG, or upload a screenshot of it. "
            "On an iPhone, Settings > Camera > Formats > Most Compatible saves new photos as JPEG."
        )
    return _(
        "The content of this file is not one of: %(formats)s. Renaming a file does not convert it; "
        "photograph the document, or save it in one of these formats."
    ) % {"formats": _(", ").join(FORMAT_NAMES[media_type] for media_type in accepts)}


def _longest_side(content: bytes) -> int:
    try:
        with decoding, Image.open(BytesIO(content), formats=("PNG", "JPEG")) as image:
            size = image.size
            if size[0] * size[1] > MAX_PIXELS:
                raise Image.DecompressionBombError
            # A JPEG is still read to its end, at a fraction of the memory.
            image.draft(None, (64, 64))
            image.load()
    except Image.DecompressionBombError:
        message = _("The picture has more than %(limit)d million pixels. Shrink it, then upload it again.")
        raise UnusableFile(message % {"limit": MAX_PIXELS // 1_000_000}, Code.FILE_TOO_LARGE) from None
    except Exception:  # Pillow's decoders raise many kinds of error on a damaged file.
        raise UnusableFile(
            _("The picture is damaged or cut off. Save or photograph it again, then upload that.")
        ) from None
    return max(size)


def _count_pages(content: bytes) -> int:
    damaged = _("The PDF is damaged or cut off. Download or save it again, then upload that.")
    try:
        with opened_pdf(content) as pdf:
            if len(pdf) > MAX_PAGES:
                message = _("The PDF has more than %(limit)d pages. Upload only the pages that are asked for.")
                raise UnusableFile(message % {"limit": MAX_PAGES}, Code.FILE_TOO_LARGE)
            sizes = [page.get_size() for page in pdf]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            message = _("The PDF is locked with a password. Open it and print it to a new PDF, or upload a screenshot.")
            raise UnusableFile(message) from None
        raise UnusableFile(damaged) from None
    # Such a page opens, but can never be shown.
    if not all(0 < side < math.inf for size in sizes for side in size):
        raise UnusableFile(damaged)
    return len(sizes)
