"""Reads a PDF with pdfium, which shares no code with what wrote it."""

from pypdfium2 import PdfDocument, raw


def pages_of(pdf):
    with PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in document]


def text_of(pdf):
    return "\n".join(pages_of(pdf))


def unspaced(text):
    """For text that may have wrapped."""
    return "".join(text.split())


def page_sizes_of(pdf):
    """Each page's width and height, in whole points."""
    with PdfDocument(pdf) as document:
        return [tuple(map(round, page.get_size())) for page in document]


def lines_of(pdf):
    """Each stretch of text with its left, bottom, right and top, in points. Also one that is off its page."""
    with PdfDocument(pdf) as document:
        return [
            (text.get_text_bounded(*box), *box)
            for text in (page.get_textpage() for page in document)
            for box in map(text.get_rect, range(text.count_rects()))
        ]


def fonts_of(pdf):
    """By name, whether the font is embedded."""
    with PdfDocument(pdf) as document:
        fonts = (text.get_font() for page in document for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
        return {font.get_base_name(): bool(raw.FPDFFont_GetIsEmbedded(font)) for font in fonts}


def count_pictures(pdf):
    with PdfDocument(pdf) as document:
        return sum(1 for page in document for _picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def attachments_of(pdf):
    with PdfDocument(pdf) as document:
        attachments = map(document.get_attachment, range(document.count_attachments()))
        return {attachment.get_name(): bytes(attachment.get_data()) for attachment in attachments}
