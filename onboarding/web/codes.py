"""The code that shows a visitor can read the invitation's mailbox, which a forwarded link does not."""

import secrets
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from onboarding.mail.services import code_send
from onboarding.services.errors import Refused
from onboarding.taiwan.text import fold
from onboarding.transactions import serialise, write_transaction
from onboarding.web.models import MailedCode, Visit
from onboarding.web.visits import visit_update

DIGITS = 6
MINUTES = 10
MOST_ATTEMPTS = 5
MOST_CODES_A_DAY = 15


def code_issue(*, visit: Visit) -> None:
    """Mail a code, in place of this visit's earlier ones."""
    digits = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    with write_transaction():
        serialise(f"codes of link {visit.link_id}")
        visit.link.codes.filter(created_at__lt=timezone.now() - timedelta(days=1)).delete()
        if visit.link.codes.count() >= MOST_CODES_A_DAY:
            raise Refused(_("Too many codes were asked for today. Try again tomorrow, or ask HR for a new link."))
        visit.codes.update(visit=None)
        MailedCode.objects.create(link=visit.link, visit=visit, digits=digits)
        code_send(case=visit.case, code=digits, minutes=MINUTES)


def code_pending(visit: Visit) -> MailedCode | None:
    fresh = visit.codes.filter(created_at__gt=timezone.now() - timedelta(minutes=MINUTES))
    return fresh.filter(attempts__lt=MOST_ATTEMPTS).first()


def code_check(*, visit: Visit, typed: str) -> None:
    """Mark the visit as verified, or raise Refused."""
    digits = fold(typed[:100]).replace(" ", "").replace("-", "")
    if len(digits) != DIGITS or not digits.isdecimal():
        raise Refused(_("The code has %(count)d digits. Copy it from the mail.") % {"count": DIGITS})
    code = code_pending(visit)
    if code is None or not _spend_attempt(code):
        raise Refused(_("This code has expired. Ask for a new one."))
    if constant_time_compare(digits, code.digits):
        with write_transaction():
            visit.codes.update(visit=None)
            visit_update(visit, verified=True)
    elif code.attempts + 1 < MOST_ATTEMPTS:
        raise Refused(_("This is not the code that we sent. Check the newest mail."))
    else:
        raise Refused(_("The code was wrong too many times. Ask for a new one."))


def _spend_attempt(code: MailedCode) -> bool:
    """Counted before comparing, in one statement, so that guesses sent together get no extra tries."""
    with write_transaction():
        return bool(
            MailedCode.objects.filter(pk=code.pk, attempts__lt=MOST_ATTEMPTS).update(attempts=F("attempts") + 1)
        )
