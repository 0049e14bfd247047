"""Files that people really try to upload, each with words that its refusal must hold."""

import struct
import zlib
from functools import cache
from io import BytesIO

from PIL import Image

from tests.cases import picture
from tests.uploads import saved, xfa_pdf

MIB = 1024 * 1024


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def image_bomb(side=20_000):
    """A small, valid PNG that would decode to side × side pixels."""
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    pixels = png_chunk(b"IDAT", zlib.compress(bytes((side // 8 + 1) * side), 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + png_chunk(b"IEND", b"")


def noisy_jpeg():
    buffer = BytesIO()
    Image.effect_noise((800, 600), 60).save(buffer, "JPEG")
    return buffer.getvalue()


def locked_pdf():
    """Declares a password that the empty one does not match, as a bank's statement does."""
    check = b"<" + b"ab" * 32 + b">"
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -44 /O %b /U %b >> /ID [<00> <00>] /Root" % (check, check)
    return picture(format="PDF").replace(b"/Root", lock, 1)


def pdf_with_page(boxes):
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R%b>>endobj\ntrailer<</Root 1 0 R>>" % boxes
    )


def padded_png(size):
    return picture() + bytes(size - len(picture()))


@cache
def bad_files():
    """By name: content, error code, and words of the cause and of the remedy."""
    page = Image.new("1", (8, 8))
    return {
        "text": (b"This is my ID card.", "file_type", ["檔案內容不是", "另存"]),
        "cut-off JPEG": (noisy_jpeg()[:50_000], "file_type", ["不完整", "重新"]),
        "cut-off PDF": (picture(format="PDF")[:300], "file_type", ["不完整", "重新"]),
        "page cropped away": (pdf_with_page(b"/MediaBox[0 0 9 9]/CropBox[20 20 30 30]"), "file_type", ["不完整"]),
        "endless page": (pdf_with_page(b"/MediaBox[0 0 %b.0 9]" % (b"9" * 39)), "file_type", ["不完整"]),
        "bomb": (image_bomb(), "file_too_large", ["6000 萬像素", "縮小"]),
        "smaller bomb": (image_bomb(8000), "file_too_large", ["6000 萬像素", "縮小"]),
        "empty": (b"", "file_type", ["空的", "重新"]),
        "locked PDF": (locked_pdf(), "file_type", ["密碼", "截圖"]),
        "XFA form": (xfa_pdf(), "file_type", ["XFA", "列印", "截圖"]),
        "31 pages": (saved(page, "TIFF", save_all=True, append_images=[page] * 30), "file_too_large", ["30 頁"]),
        "endless strip": (saved(Image.new("1", (1, 70_000)), "PNG"), "file_too_large", ["65500", "分成"]),
        "one byte too many": (padded_png(5 * MIB + 1), "file_too_large", ["5 MiB", "壓縮"]),
    }
