"""A large group's set-up: 20 employers, each with two kinds of hire in five versions."""

from django.db.models import F
from django.db.models.lookups import Exact

from onboarding.lib.transactions import write_transaction
from onboarding.models import Case, Employer, FormVersion
from onboarding.models.actors import SYSTEM
from onboarding.schema.setup import Question, Words
from onboarding.services.employers import Details, employer_create
from onboarding.services.kinds import draft_publish, draft_save, kind_create

EMPLOYERS, KINDS, VERSIONS = 20, ("staff", "part_time"), 5


def spread_cases() -> None:
    """Evenly over all the versions. Their question is optional, so what a case has stored of its progress holds."""
    with write_transaction():
        for number in range(1, EMPLOYERS):
            employer_create(actor=SYSTEM, code=f"company{number}", details=Details(f"第{number}公司", "hr@example.com"))
        for employer in Employer.objects.all():
            for code in KINDS:
                _publish_versions(employer, code)
        versions = FormVersion.objects.order_by("number", "kind").values_list("pk", "kind__employer")
        for at, (version, employer_id) in enumerate(versions):
            Case.objects.filter(Exact(F("pk") % len(versions), at)).update(version=version, employer=employer_id)


def _publish_versions(employer: Employer, code: str) -> None:
    kind = employer.kinds.filter(code=code).first()
    kind = kind or kind_create(employer=employer, actor=SYSTEM, code=code, zh=code, en=code)
    for number in range(1, VERSIONS):
        question = Question(key="locker", type="text", label=Words(zh=f"置物櫃 {kind.pk}-{number}"))
        draft_save(kind_id=kind.pk, actor=SYSTEM, setup=kind.draft_setup.model_copy(update={"questions": (question,)}))
        draft_publish(kind_id=kind.pk, actor=SYSTEM)
