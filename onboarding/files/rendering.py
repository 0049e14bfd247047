"""What people get to see of an upload: pixels alone, upright, with no location, metadata or script."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageOps

from onboarding.files.inspection import decoding, opened_pdf
from onboarding.schema import PDF

LONGEST_SIDE = 2000


def render_page(content: bytes, media_type: str, *, page: int = 0, longest_side: int = LONGEST_SIDE) -> Image.Image:
    """A new RGB image that carries nothing over from the file but its look."""
    if media_type == PDF:
        with opened_pdf(content) as pdf:
            pdf.init_forms()
            bitmap = pdf[page].render(scale=longest_side / max(*pdf[page].get_size(), 1))
            try:
                return _on_white(bitmap.to_pil())
            finally:
                bitmap.close()
    with decoding, Image.open(BytesIO(content), formats=("PNG", "JPEG")) as opened:
        opened.draft(None, (longest_side, longest_side))
        image = _upright(opened)
        if image.mode.startswith("I"):
            image = image.point(lambda level: level / 256)  # 16-bit grey, which convert() would clip to white
        if image.mode not in ("RGB", "L"):
            image = image.convert("RGBA")
        image.thumbnail((longest_side, longest_side))
        return _on_white(image)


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


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image) or image
    except Exception:  # Damaged EXIF is no reason to hide a picture that decodes.
        return image


def _on_white(image: Image.Image) -> Image.Image:
    sheet = Image.new("RGB", image.size, "white")
    sheet.paste(image, mask=image if image.mode == "RGBA" else None)
    return sheet
