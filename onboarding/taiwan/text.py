"""Undoes what input methods, spreadsheets and PDFs do to text.

Nothing here normalises a whole string: NFC and NFKC replace compatibility ideographs, which people have in their names.
"""

import re
import unicodedata

from django.utils.translation import gettext as _

from onboarding.taiwan.errors import InvalidValue

MAX_LINE_LENGTH = 10_000
MAX_CODE_LENGTH = 400

# Whole planes, so that ideographs newer than Python's Unicode tables count too.
HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003fffd"

_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    "\ufe03-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f]"
)
# After an ideograph one of these picks its registered shape. Anywhere else it is one more invisible character.
SHAPE_SELECTORS = "\ufe00-\ufe02\U000e0100-\U000e01ef"
_SELECTOR = re.compile(f"[{SHAPE_SELECTORS}]")
_STRAY_SELECTOR = re.compile(f"(?<![{HAN}])[{SHAPE_SELECTORS}]")
_SPACES = re.compile(r"[^\S\x1c-\x1f]+")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?e\+?\d+", re.IGNORECASE)


def _plain_forms(*blocks: range) -> dict[int, str]:
    return {point: unicodedata.normalize("NFKC", chr(point)) for block in blocks for point in block}


# Text copied from a PDF has ligatures, and radicals in place of the ideographs that look the same.
_LOOKALIKES = _plain_forms(range(0xFB00, 0xFB07), range(0x2F00, 0x2FD6)) | {
    ord(radical): ideograph
    for radical, ideograph in zip("⺟⺠⻄⻆⻑⻘⾭⻝⻣⻤⻩", "母民西角長青青食骨鬼黃", strict=True)
}
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−─﹘﹣－"), "-")
_WIDE_ALPHANUMERICS = _plain_forms(range(0xFF10, 0xFF1A), range(0xFF21, 0xFF3B), range(0xFF41, 0xFF5B)) | _DASHES
_WIDE_FORMS = _plain_forms(range(0xFF01, 0xFF5F), range(0xFE50, 0xFE6C)) | _DASHES


def is_blank(text: str) -> bool:
    """A text that every parser refuses for its length is not read, since its case may be locked meanwhile."""
    return len(text) <= MAX_LINE_LENGTH and not _tidy(text)


def narrow(text: str) -> str:
    """Full-width letters, digits and punctuation, and every sort of dash, as ASCII."""
    return text.translate(_WIDE_FORMS)


def narrow_alphanumerics(text: str) -> str:
    """As `narrow`, but Chinese punctuation stays."""
    return text.translate(_WIDE_ALPHANUMERICS)


def fold(text: str) -> str:
    """The form in which codes, numbers and choices are compared. Not for names or free text."""
    text = _tidy(_SELECTOR.sub("", narrow(text)))
    return _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), text)


def parse_line(text: str) -> str:
    """Free text, on one line."""
    _check(text, MAX_LINE_LENGTH)
    return _tidy(text)


def parse_code(text: str) -> str:
    """A short value, folded, less the apostrophe or ="…" that makes a spreadsheet keep it as text."""
    _check(text, MAX_CODE_LENGTH)
    text = fold(text)
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    return text.lstrip("'‘’ ").rstrip()


def refuse_scientific_notation(text: str) -> None:
    if _SCIENTIFIC.fullmatch(text):
        raise InvalidValue(
            _("A spreadsheet has rounded this number and digits are lost. Format the cell as text and type it again.")
        )


def _check(text: str, max_length: int) -> None:
    if len(text) > max_length:
        raise InvalidValue(_("This is far too long. Enter only what is asked for."))
    if _UNSTORABLE.search(text):
        raise InvalidValue(_("This holds a control character or a broken character. Type it again without pasting."))


def _tidy(text: str) -> str:
    text = _STRAY_SELECTOR.sub("", _INVISIBLE.sub("", text).translate(_LOOKALIKES))
    return _SPACES.sub(" ", text).strip(" ")
