"""Phone numbers: Taiwan's are stored as national digits, others as E.164, either with #extension."""

import re

import phonenumbers
from django.utils.translation import gettext as _
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.text import parse_code, refuse_scientific_notation

_TAIWAN = 886
_LABEL = re.compile(r"^(?:tel|phone|mobile|cell|電話|手機|行動電話|市話)[.:]* ?")
_EXTENSION = re.compile(r"[ ,;(]*(?:(?:轉?分機(?:號碼)?|轉接?|內線|extension|ext|x|#)[ .:=#]*)(\d{1,8})[ )]*$")
_PUNCTUATION = re.compile(r"[ ()\[\]./_‧·・。ー-]")
# 00 is the way out of most countries; Taiwan's carriers have three digits each.
_INTERNATIONAL_PREFIXES = ("00", "002", "005", "006", "007", "009", "019", "011")


def parse_phone(text: str) -> str:
    """A landline or a mobile, in Taiwan or abroad."""
    digits, extension = _split(text)
    number = _recognise(digits)
    if number is None and re.fullmatch(r"[1-9]\d{4,7}", digits):
        raise InvalidValue(_("The area code is missing. Put it first, with its zero."))
    if number is None:
        raise InvalidValue(
            _("This is not a valid phone number. Check the area code; abroad, start with + and the country code.")
        )
    return _stored(number) + (f"#{extension}" if extension else "")


def parse_mobile(text: str) -> str:
    digits, extension = _split(text)
    number = _recognise(digits)
    if number is None:
        raise InvalidValue(
            _("A mobile number has 10 digits and starts with 09. For one abroad, start with + and the country code.")
        )
    if not _is_mobile(number):
        raise InvalidValue(_("This is a landline or a service number. Enter a mobile number."))
    if extension:
        raise InvalidValue(_("A mobile number has no extension. Leave it out."))
    return _stored(number)


def _split(text: str) -> tuple[str, str | None]:
    """The digits, with any plus sign, and the extension."""
    text = _LABEL.sub("", parse_code(text).lower())
    refuse_scientific_notation(text)
    text = re.sub(r"^([1-9]\d{8,})\.0$", r"\1", text)  # A spreadsheet's number, written out as a float.
    extension = _EXTENSION.search(text)
    digits = _PUNCTUATION.sub("", text[: extension.start()] if extension else text)
    if "*" in digits:
        raise InvalidValue(_("Part of the number is masked. Enter it in full."))
    if not re.fullmatch(r"\+?\d{0,18}", digits):
        raise InvalidValue(_("There is more here than one phone number. Enter a single number, without words."))
    return digits, extension[1] if extension else None


def _recognise(digits: str) -> PhoneNumber | None:
    numbers = {_stored(number): number for number in map(_valid_number, _readings(digits)) if number}
    return next(iter(numbers.values())) if len(numbers) == 1 else None


def _readings(digits: str) -> list[str]:
    """Each international number that the digits may stand for."""
    if digits.startswith("+"):
        return [digits]
    if dialled := [f"+{digits[len(prefix) :]}" for prefix in _INTERNATIONAL_PREFIXES if digits.startswith(prefix)]:
        return dialled
    # Nine digits are too many for a local number, so a spreadsheet has dropped the zero.
    if digits.startswith("0") or len(digits) == 9:
        return [f"+{_TAIWAN}{digits.removeprefix('0')}"]
    return [f"+{digits}"] if digits.startswith(str(_TAIWAN)) else []


def _valid_number(international: str) -> PhoneNumber | None:
    try:
        number = phonenumbers.parse(international)
    except phonenumbers.NumberParseException:
        return None
    # The library takes a Taipei number that is a digit short for a premium-rate one.
    if re.fullmatch(r"02\d{0,7}", _stored(number)):
        return None
    return number if phonenumbers.is_valid_number(number) else None


def _is_mobile(number: PhoneNumber) -> bool:
    if number.country_code == _TAIWAN:
        return _stored(number).startswith("09")
    return phonenumbers.number_type(number) in (PhoneNumberType.MOBILE, PhoneNumberType.FIXED_LINE_OR_MOBILE)


def _stored(number: PhoneNumber) -> str:
    if number.country_code == _TAIWAN:
        return f"0{number.national_number}"
    return phonenumbers.format_number(number, PhoneNumberFormat.E164)
