from datetime import timedelta

import pytest

from fixtures.people import LIN, MEI, NGUYEN
from onboarding.models import Case, Flag, Resolution
from onboarding.models.actors import Actor, ActorKind
from onboarding.services import review
from onboarding.services.answers import answers_confirm
from onboarding.services.documents import document_upload
from onboarding.services.duplicates import cases_with_id_number
from onboarding.services.errors import Refused
from onboarding.services.flags import flag_resolve
from onboarding.services.form_changes import form_change_apply
from tests import cases
from tests.cases import HIRE, HR

pytestmark = pytest.mark.django_db
AGENT = Actor(ActorKind.AGENT, 7, "小幫手").unbounded()


def open_flags(case):
    return sorted(case.flags.filter(resolved_at=None).values_list("code", flat=True))


def with_answers(**answers):
    return cases.write(cases.invited(MEI), answers)


def test_a_shared_id_number_flags_both_cases_until_it_is_corrected():
    first, second = with_answers(id_number="A100000010"), with_answers(id_number="ａ100000010")

    assert [(flag.code, flag.other_case) for flag in first.flags.all()] == [("duplicate_id", second)]
    assert "請人工核對" in str(second.flags.get(other_case=first))
    assert set(cases_with_id_number(" a100000010")) == {first, second}

    cases.write(second, {"id_number": "M100000010"})

    assert open_flags(first) == open_flags(second) == []


def test_correcting_one_of_three_leaves_the_other_two_flagged():
    first, second, third = (with_answers(id_number="A100000010") for _ in range(3))

    cases.write(first, {"id_number": None})

    assert [[flag.other_case for flag in case.flags.all()] for case in (first, second, third)] == [
        [],
        [third],
        [second],
    ]


def test_a_duplicate_leaves_no_trace_that_an_agent_could_see():
    first = with_answers(id_number="A100000010")
    before = (first.revision, first.updated_at, first.missing)

    with_answers(id_number="A100000010")

    first.refresh_from_db()
    assert (first.revision, first.updated_at, first.missing) == before


def test_an_account_is_shared_only_at_the_same_bank():
    first, elsewhere, same = (
        with_answers(bank_status="have", bank_code=code, bank_account="000123456789") for code in ("004", "822", "004")
    )

    assert [open_flags(case) for case in (first, elsewhere, same)] == [["shared_account"], [], ["shared_account"]]


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("code", "answers", "mended"),
    [
        ("under_15", {"birthday": "2012-01-05"}, {"birthday": "2012-01-04"}),
        ("sex_mismatch", {"gender": "male", "id_number": "F200000026"}, {"gender": "female"}),
        ("rare_character", {"name_rare_char": "第二字"}, {"name_rare_char": None}),
        ("unprintable", {"name": "陳𪚥"}, {"name": "陳龍"}),
        ("old_arc_number", {"id_type": "arc", "id_number": "AC00000049"}, {"id_number": "A800000032"}),
        (
            "arc_expiring",
            {"id_type": "arc", "residence_basis": "spouse", "arc_expiry": "2027-03-25"},
            {"id_type": None},
        ),
        ("email_differs", {"email": "other@example.com"}, {"email": MEI.email.upper()}),
        ("start_date_changed", {"start_date": "2027-02-01"}, {"start_date": "116/1/4"}),
        (
            "postal_code_mismatch",
            {"reg_city": "臺北市", "reg_district": "大安區", "reg_zip": "100"},
            {"reg_zip": "106"},
        ),
        (
            "contact_is_self",
            {"mobile": "0912000333", "emergency_contacts": [{"phone": "0912000333"}]},
            {"mobile": None},
        ),
        (
            "pension_not_covered",
            {"id_type": "arc", "residence_basis": "migrant", "pension_rate": "6"},
            {"residence_basis": "spouse"},
        ),
        (
            "dependants_nhi_elsewhere",
            {"nhi_enrol": "other_job", "has_dependents": True, "dependents": [{"use": ["tax"]}, {"use": ["nhi"]}]},
            {"dependents": [{"use": ["tax"]}]},
        ),
        (
            "dependant_id_repeated",
            {"has_dependents": True, "dependents": [{"id_number": "M100000010"}, {"id_number": "m100000010"}]},
            {"dependents": [{"id_number": "M100000010"}, {"name": "王一"}, {"name": "王二"}]},
        ),
        (
            "dependant_id_repeated",
            {"id_number": "M100000010", "has_dependents": True, "dependents": [{"id_number": "M100000010"}]},
            {"id_number": "F200000026"},
        ),
        (
            "dependant_age",
            {"birthday": "85/3/7", "has_dependents": True, "dependents": [{"relation": "child", "birthday": "45/1/2"}]},
            {"dependents": [{"relation": "parent", "birthday": "45/1/2"}]},
        ),
        (
            "dependant_age",
            {
                "birthday": "70/3/7",
                "has_dependents": True,
                "dependents": [{"relation": "parent", "birthday": "75/1/2"}],
            },
            {"dependents": [{"relation": "spouse", "birthday": "75/1/2"}]},
        ),
        ("bank_unlisted", {"bank_status": "have", "bank_code": "999"}, {"bank_status": "later"}),
        (
            "post_office_account",
            {"bank_status": "have", "bank_code": "700", "bank_account": "12345678"},
            {"bank_code": "004"},
        ),
        ("holder_mismatch", {"name": "王小美", "bank_status": "have", "bank_holder": "王大同"}, {"name": "王大同"}),
    ],
)
def test_a_flag_lasts_as_long_as_its_cause(code, answers, mended):
    case = with_answers(**answers)
    assert open_flags(case) == [code]

    assert open_flags(cases.write(case, mended)) == []


def test_a_small_image_is_flagged_until_it_is_replaced():
    case = cases.invited(MEI)
    for size, expected in (((1, 1), ["small_image"]), ((800, 600), [])):
        document_upload(case_id=case.pk, actor=HIRE, key="id_front", content=cases.picture(size))
        assert open_flags(case) == expected


def test_a_resolution_covers_only_the_values_that_hr_saw():
    case = with_answers(name="王小美", bank_status="have", bank_holder="王大同")
    flag_resolve(flag=case.flags.get(), actor=HR, resolution=Resolution.CHECKED)

    assert open_flags(cases.write(case, {"bank_holder": "王大同", "bank_status": "have"})) == []
    assert open_flags(cases.write(case, {"bank_holder": "陌生人"})) == ["holder_mismatch"]


def test_an_agents_writes_are_flagged_until_the_hire_confirms_each_time():
    case = cases.write(cases.invited(MEI), {"truth_ack": True}, AGENT)
    assert open_flags(case) == ["agent_unconfirmed"]
    assert open_flags(cases.write(case, {"truth_ack": True}, HIRE)) == []
    assert open_flags(cases.write(case, {"name": "王小美"}, AGENT)) == ["agent_unconfirmed"]


def test_the_hire_can_confirm_a_case_that_an_agent_submitted():
    case = cases.submitted(NGUYEN, AGENT)
    with pytest.raises(Refused):
        answers_confirm(case_id=case.pk, actor=AGENT, seen_revision=case.revision)

    answers_confirm(case_id=case.pk, actor=HIRE, seen_revision=case.revision)

    assert open_flags(case) == ["letter_on_paper"]


def test_approval_needs_each_flag_resolved_and_records_by_whom():
    other = with_answers(id_number=LIN.answers["id_number"])
    case = cases.submitted(LIN)
    duplicate, paper = (case.flags.get(code=code).pk for code in ("duplicate_id", "letter_on_paper"))
    decision = {"case_id": case.pk, "actor": HR, "seen_revision": case.revision}

    with pytest.raises(Refused, match="請人工核對"):
        review.case_approve(**decision, resolutions={paper: Resolution.CHECKED})
    review.case_approve(**decision, resolutions={paper: Resolution.CHECKED, duplicate: Resolution.REHIRE})

    assert {(flag.resolution, flag.resolved_by) for flag in case.flags.all()} == {("rehire", "hr"), ("checked", "hr")}
    assert open_flags(other) == ["duplicate_id"]


def test_an_edit_of_the_form_looks_afresh_at_open_cases_only(clock):
    waiting, _decided = cases.submitted(NGUYEN), cases.approved(NGUYEN)
    clock.shift(timedelta(days=15 * 365))
    Case.objects.update(schema_version="earlier")

    form_change_apply()

    assert [flag.case for flag in Flag.objects.filter(code="arc_expiring")] == [waiting]
