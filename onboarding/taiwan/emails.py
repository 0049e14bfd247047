"""E-mail addresses. The domain is lower-cased; the part before the @ is the mail server's business."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.utils.translation import gettext as _

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.text import parse_code

_MAX_LENGTH = 254
_WITH_DISPLAY_NAME = re.compile("[^<>@]*<([^<>]*)>")
_validate = EmailValidator(allowlist=[])


def parse_email(text: str) -> str:
    address = _unwrap(re.sub("[。｡]", ".", parse_code(text)))
    if not address.isascii():
        raise InvalidValue(
            _("The address has a Chinese, Zhuyin or accented character in it. Switch to English and type it again.")
        )
    if address.count("@") != 1:
        raise InvalidValue(_("An e-mail address has exactly one @. Enter a single, complete address."))
    if "," in address or " " in address:
        raise InvalidValue(_("The address has a comma or a space in it. Remove it, or type a dot if you meant one."))
    if "**" in address:
        raise InvalidValue(_("Part of the address is masked. Enter it in full."))
    if not _is_well_formed(address):
        raise InvalidValue(_("This is not a complete e-mail address. Check the parts before and after the @."))
    mailbox, domain = address.split("@")
    return f"{mailbox}@{domain.lower()}"


def _unwrap(text: str) -> str:
    """Drops what comes along when an address is copied from a mail program, a link or a sentence."""
    text = text.rstrip(".,;、 ")
    if named := _WITH_DISPLAY_NAME.fullmatch(text):
        text = named[1]
    return re.sub("^mailto:", "", text, flags=re.IGNORECASE).lstrip("' ").rstrip()


def _is_well_formed(address: str) -> bool:
    try:
        _validate(address)
    except ValidationError:
        return False
    # Django also allows a quoted mailbox and a bracketed IP address, which nobody has for personal mail.
    return len(address) <= _MAX_LENGTH and not re.search(r'["\[]', address)
