"""What people get to see of an upload: pixels alone, upright, with no location, metadata or script."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image

from onboarding.files import pdfs, pictures
from onboarding.files.inspection import decoded
from onboarding.files.sizes import LONGEST_SIDE as LONGEST_SIDE
from onboarding.schema import PDF

# More than a file has when it is inspected, so that whatever was accepted can be drawn.
LIMITS = {"seconds": 30, "memory": 480_000_000}


def render_page(content: bytes, media_type: str, *, page: int = 0, longest_side: int = LONGEST_SIDE) -> Image.Image:
    """A new RGB image that carries nothing over from the file but its look. Raises UnusableFile."""
    draw = pdfs.draw if media_type == PDF else pictures.draw
    return Image.frombytes("RGB", *decoded(draw, content, page, longest_side, **LIMITS))


def as_jpeg(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "JPEG", quality=88)
    return buffer.getvalue()


def as_pdf(pages: Iterable[Image.Image]) -> bytes:
    """A page at a time, since thirty of them take over 300 MB."""
    buffer = BytesIO()
    for number, page in enumerate(pages):
        page.save(buffer, "PDF", append=number > 0, resolution=170, quality=88)
    return buffer.getvalue()
