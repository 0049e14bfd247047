"""Which characters the PDF fonts can draw."""

from functools import cache
from importlib.resources import files

from django.conf import settings
from fontTools.ttLib import TTFont


def font_paths() -> list[str]:
    return [str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"), *settings.BAODAO_PDF_FONTS]


def missing_glyphs(text: str) -> set[str]:
    """The characters of `text` that no font has."""
    return {character for character in text if not character.isascii() and ord(character) not in _code_points()}


@cache
def _code_points() -> frozenset[int]:
    return frozenset().union(*(TTFont(path, fontNumber=0, lazy=True).getBestCmap() for path in font_paths()))
