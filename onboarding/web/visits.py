"""A browser's stay on the hire's pages, and what it may see before the mailed code is entered."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from onboarding.models import Credential
from onboarding.prepared import prepared, update
from onboarding.schema import current_form
from onboarding.selectors.answers import CaseFile, case_file
from onboarding.services.editing import case_lock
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
    visit = next(iter(_with_hash(_hash(secret))), None) if secret else None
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
        update(Visit, visit.pk, values)
    for name, value in values.items():
        setattr(visit, name, value)


def visit_end(visit: Visit) -> None:
    with write_transaction():
        visit.delete()


def visit_take_turn(visit: Visit, *, page: str, number: int) -> bool:
    """False for an autosave that a later one from its page has overtaken. Call it in the writing transaction."""
    if any(last_page == page and last_number >= number for last_page, last_number in _last_autosave(visit.pk)):
        return False
    update(Visit, visit.pk, {"autosave_page": page, "autosave_number": number})
    return True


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
    return not is_trusted(visit) and bool(_others_secrets(visit.pk))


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
        case_lock(visit.case.pk)
        if _others_secrets(visit.pk):
            raise CodeNeeded
        yield
        visit_update(visit, own_revision=case_lock(visit.case.pk).revision)


@prepared
def _with_hash(secret_hash: str) -> QuerySet[Visit]:
    return Visit.objects.select_related("link__case").filter(secret_hash=secret_hash)


@prepared
def _last_autosave(visit_id: int) -> QuerySet[Visit, tuple[str, int]]:
    locked = Visit.objects.select_for_update(no_key=True).filter(pk=visit_id)
    return locked.values_list("autosave_page", "autosave_number")


@prepared
def _others_secrets(visit_id: int) -> QuerySet[Visit, tuple[int]]:
    """One row if the case has an encrypted answer that was not given in this visit."""
    return Visit.objects.filter(
        pk=visit_id,
        link__case__changes__key__in=_encrypted_keys(),
        link__case__changes__revision__gt=F("own_revision"),
    ).values_list("pk")[:1]


def _encrypted_keys() -> set[str]:
    return {path.partition(".")[0] for path, field in current_form().by_path.items() if field.sensitivity.encrypted}


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
