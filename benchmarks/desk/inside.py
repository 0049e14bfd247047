"""What the benchmarks do inside an installation, through `Server.ask`."""

import random
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from benchmarks.desk import originals, people
from benchmarks.desk.copying import Copy, replace_originals
from benchmarks.load.many_forms import spread_cases
from fixtures.people import LIN
from hr_portal.metrics.models import Snapshot
from hr_portal.metrics.snapshots import snapshots_refresh
from onboarding.crypto.fields import EncryptedField
from onboarding.mail.delivery import send_due
from onboarding.mail.models import Contact
from onboarding.models import Case, State, store
from onboarding.services.duplicates import hashes_of
from onboarding.services.installation import installation_prepare
from onboarding.taiwan.ids import id_kind

RECENT_DAYS, HISTORY_DAYS = 21, 3650
SAMPLES = 30


def prepare() -> None:
    installation_prepare(demo=False)


def populate(size: int, many_forms: bool = False) -> None:
    """The same mix at every size, so the work in progress grows as the whole does."""
    prepare()
    settled, recent = _drawn(originals.settled(), size), _drawn(originals.recent(), size)
    ages = _spread(len(settled), HISTORY_DAYS, RECENT_DAYS) + _spread(len(recent), RECENT_DAYS, 0)
    multiply(settled + recent, ages)
    if many_forms:
        spread_cases()
    _keep_house()


def populate_filled(size: int) -> None:
    prepare()
    approved = [case for case, _share in originals.settled() if case.state == State.APPROVED]
    multiply([approved[number % len(approved)] for number in range(size)], _spread(size, HISTORY_DAYS, 0))


def add_manager(username: str, password: str) -> None:
    User.objects.create_superuser(username, password=password)


def samples() -> list[list[dict[str, Any]]]:
    """Approved citizens and submitted ones, from the oldest to the newest."""
    return [_sample(Case.objects.filter(state=state, title=LIN.title)) for state in (State.APPROVED, State.SUBMITTED)]


def _sample(cases: QuerySet[Case]) -> list[dict[str, Any]]:
    found = list(cases.order_by("pk").values("id", "name", "email", "revision"))
    chosen = (found[len(found) * number // SAMPLES] for number in range(SAMPLES))
    return [{**case, "id_number": store.load(cases.get(pk=case["id"])).answers["id_number"]} for case in chosen]


def _keep_house() -> None:
    """What HR, the worker and PostgreSQL's autovacuum would have done by now."""
    Contact.objects.filter(case__created_at__lt=timezone.now() - timedelta(days=RECENT_DAYS)).delete()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    while not Snapshot.objects.exists():
        snapshots_refresh()


def _drawn(shares: originals.Shares, size: int) -> list[Case]:
    drawn = [case for case, share in shares for _copy in range(share * size // 100)]
    random.Random(1).shuffle(drawn)
    return drawn


def _spread(count: int, oldest: int, newest: int) -> list[int]:
    return [oldest - (oldest - newest) * number // count for number in range(count)]


def multiply(cases: Sequence[Case], ages: Sequence[int]) -> None:
    send_due()
    replace_originals(_copies(cases, ages))


def _copies(cases: Sequence[Case], ages: Sequence[int]) -> Iterator[Copy]:
    stored, seal = store.load_many(set(cases)), EncryptedField().get_prep_value
    for number, (case, days_ago) in enumerate(zip(cases, ages, strict=True), Case.objects.latest("pk").pk + 1):
        answers = dict(stored[case.pk].answers)
        if "id_number" in answers:
            answers["id_number"] = id_number(answers["id_number"], number)
        if "bank_account" in answers:
            answers["bank_account"] = f"{number:0{len(answers['bank_account'])}}"
        yield Copy(
            id=number,
            original=case.pk,
            days_ago=days_ago,
            name=case.name if case.erased_at else people.name(number),
            email=case.email and people.email(number),
            department=case.department and people.department(number),
            id_number=seal(answers.get("id_number")),
            id_hash=hashes_of("id_hash", answers)[0],
            bank_account=seal(answers.get("bank_account")),
            account_hash=hashes_of("account_hash", answers)[0],
        )


def id_number(like: str, serial: int) -> str:
    stem = f"{like[:2]}{serial:07}"
    # A passport's number has no check digit.
    return next(filter(id_kind, (f"{stem}{digit}" for digit in range(10)))) if id_kind(like) else stem
