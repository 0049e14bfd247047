"""A browser's stay on the hire's pages, and what it may see before the mailed code is entered."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from onboarding.models import Case, Credential
from onboarding.schema import current_form
from onboarding.selectors import CaseFile, case_file
from onboarding.services.installation import is_demo
from onboarding.transactions import write_transaction
from onboarding.web.models import Visit

# A phone's browser is never closed, so coming back after a long pause counts as a new visit.
LONGEST_PAUSE = timedelta(hours=2)
SEEN_PRECISION = timedelta(minutes=5)
MOST_VISITS_A_LINK = 50


class CodeNeeded(Exception):
    """Nothing was shown or written."""


def visit_start(*, link: Credential) -> str:
    """Returns the secret for the browser's cookie."""
    secret = secrets.token_urlsafe(32)
    with write_transaction():
        Visit.objects.create(link=link, secret_hash=_hash(secret))
        stalest = link.visits.order_by("-seen_at", "-pk").values_list("pk", flat=True)[MOST_VISITS_A_LINK:]
        Visit.objects.filter(pk__in=list(stalest)).delete()
    return secret


def visit_resume(secret: str) -> Visit | None:
    """None once its link is revoked or has expired."""
    visit = Visit.objects.select_related("link__case").filter(secret_hash=_hash(secret)).first() if secret else None
    if visit is None or not visit.link.is_live:
        return None
    pause = timezone.now() - visit.seen_at
    if pause > LONGEST_PAUSE:
        visit_update(visit, seen_at=timezone.now(), verified=False, own_revision=0)
    elif pause > SEEN_PRECISION:
        visit_update(visit, seen_at=timezone.now())
    return visit


def visit_update(visit: Visit, **values: object) -> None:
    with write_transaction():
        Visit.objects.filter(pk=visit.pk).update(**values)
    for name, value in values.items():
        setattr(visit, name, value)


def visit_end(visit: Visit) -> None:
    with write_transaction():
        visit.delete()


def visit_take_turn(visit: Visit, *, page: str, number: int) -> bool:
    """False for an autosave that a later one from its page has overtaken. Call it in the writing transaction."""
    in_turn = Visit.objects.filter(~Q(autosave_page=page) | Q(autosave_number__lt=number), pk=visit.pk)
    return bool(in_turn.update(autosave_page=page, autosave_number=number))


def is_trusted(visit: Visit) -> bool:
    """Without a mail server no code can be sent, so the link has to do."""
    return visit.verified or not (settings.BAODAO_MAIL_URL or is_demo())


def require_code(visit: Visit) -> None:
    if not is_trusted(visit):
        raise CodeNeeded


def is_sealed(visit: Visit) -> bool:
    """Whether the answers are behind the code.

    One encrypted answer from elsewhere seals them all, because conditions and error messages would give it away:
    moving the start date until a guardian's consent is asked for finds the birthday.
    """
    return not is_trusted(visit) and _holds_others_secrets(visit)


def visit_read(visit: Visit) -> CaseFile:
    file = case_file(visit.case)
    # After loading, so that nothing can be written between the check and the read.
    if is_sealed(visit):
        raise CodeNeeded
    return file


@contextmanager
def visit_writing(visit: Visit) -> Iterator[None]:
    """A transaction whose writes count as this visit's own. Sealed answers cannot be changed either."""
    trusted = is_trusted(visit)
    with write_transaction():
        if trusted:
            yield
            return
        revision = Case.objects.filter(pk=visit.case.pk).values_list("revision", flat=True)
        revision.select_for_update(no_key=True).get()
        if _holds_others_secrets(visit):
            raise CodeNeeded
        yield
        visit_update(visit, own_revision=revision.get())


def _holds_others_secrets(visit: Visit) -> bool:
    return Visit.objects.filter(
        pk=visit.pk,
        link__case__changes__key__in=_encrypted_keys(),
        link__case__changes__revision__gt=F("own_revision"),
    ).exists()


@cache
def _encrypted_keys() -> set[str]:
    return {path.partition(".")[0] for path, field in current_form().by_path.items() if field.sensitivity.encrypted}


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
