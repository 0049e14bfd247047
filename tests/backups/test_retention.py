from datetime import date, datetime

import pytest
from django_q.models import Schedule

from fixtures.people import LIN, MEI, NGUYEN
from onboarding.lib.jobs import install_schedules
from onboarding.models import Case, EventKind
from onboarding.retention.leaving import leaving_record
from onboarding.retention.schedule import erase_expired_for_a_while, expired
from onboarding.selectors.answers import answers_at, case_file
from onboarding.services.documents import document_upload
from onboarding.services.drawings import stored_content
from onboarding.services.errors import Refused
from onboarding.services.review import case_withdraw
from onboarding.taiwan.dates import TAIPEI
from tests import cases

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


@pytest.fixture
def on(clock):
    """Runs the hourly job just after a day's midnight, and gives the case as it then stands."""

    def run(day, case):
        clock.move_to(datetime.fromisoformat(f"{day}T00:05").replace(tzinfo=TAIPEI).timestamp())
        erase_expired_for_a_while()
        return Case.objects.get(pk=case.pk)

    return run


def withdrawn(person=MEI):
    return case_withdraw(case_id=cases.filled(person).pk, actor=cases.HR)


def left(case, day):
    return leaving_record(case_id=case.pk, actor=cases.HR, left_on=day)


def upload(case, key, actor=cases.HIRE):
    return document_upload(case_id=case.pk, actor=actor, key=key, content=cases.picture(colour="red"))


def keys(case):
    return set(case.documents.values_list("key", flat=True))


def test_the_worker_runs_it_every_hour():
    install_schedules()

    assert Schedule.objects.get(func__endswith=erase_expired_for_a_while.__name__).minutes == 60


@pytest.mark.database
def test_a_withdrawn_case_is_erased_on_the_ninetieth_day(on):
    case = withdrawn()

    assert not on("2027-03-24", case).erased_at
    assert on("2027-03-25", case).erased_at
    assert case.events.get(kind=EventKind.ERASED).actor_kind == "system"


def test_open_cases_and_employees_are_kept_however_old(on):
    kept = [cases.filled(MEI), cases.submitted(LIN), cases.approved(NGUYEN)]

    assert [(on("2060-01-01", case).erased_at, "id_front" in keys(case)) for case in kept] == [(None, True)] * 3


@pytest.mark.parametrize(
    ("left_on", "last_kept", "erased"),
    [("2027-06-30", "2032-06-30", "2032-07-01"), ("2028-02-29", "2033-02-28", "2033-03-01")],
)
@pytest.mark.database
def test_a_leaver_is_kept_for_five_whole_years(on, left_on, last_kept, erased):
    case = on(left_on, cases.approved(MEI))
    left(case, date.fromisoformat(left_on))

    assert not on(last_kept, case).erased_at
    assert on(erased, case).erased_at


def test_a_leaver_whose_case_is_then_withdrawn_is_still_kept_for_five_years(on):
    case = left(cases.approved(MEI), date(2027, 6, 30))
    case_withdraw(case_id=case.pk, actor=cases.HR)

    assert not on("2030-01-01", case).erased_at


def test_a_leaving_date_taken_back_at_the_last_moment_counts(clock):
    case = left(cases.approved(MEI), date(2027, 6, 30))
    clock.move_to(datetime(2033, 1, 1, tzinfo=TAIPEI).timestamp())
    (found,) = expired()

    left(case, None)

    assert not found.erase()
    assert keys(case)


def test_nobody_is_asked_to_renew_a_permit_after_leaving():
    case = cases.approved(NGUYEN)
    later = case.proposals.filter(state="planned", due__gt=date(2027, 6, 30))
    assert later.exists()

    left(case, date(2027, 6, 30))
    assert not later.exists()
    # Closing any follow-up has the rules looked at again.
    other = cases.ask_for(case, "mobile")
    cases.cancel(other)
    assert not later.exists()
    left(case, None)
    assert later.exists()


def test_an_examination_report_alone_stays_for_its_seven_years(on, files):
    case = cases.write(cases.filled(MEI), {"health_exam": "done"})
    report = upload(case, "health_report")
    left(cases.approve(cases.submit(case)), date(2027, 6, 30))

    case = on("2032-07-01", case)
    assert (bool(case.erased_at), case.name, case.email, keys(case)) == (True, MEI.name, "", {"health_report"})
    assert case_file(case).stored.answers == {}
    assert on("2033-12-25", case).name == MEI.name
    assert stored_content(report.upload) == cases.picture(colour="red")

    assert on("2033-12-26", case).name == "（已刪除）"
    assert not list(files.glob("*/*"))


def test_the_report_of_someone_who_never_started_goes_with_the_rest(on):
    case = cases.write(cases.filled(MEI), {"health_exam": "done"})
    upload(case, "health_report")
    case_withdraw(case_id=case.pk, actor=cases.HR)

    assert keys(on("2027-03-25", case)) == set()


def test_checked_scans_go_in_every_version_and_the_case_stays_complete(on, settings, command):
    settings.BAODAO_SCAN_DAYS = 30
    case = cases.filled(NGUYEN)
    upload(case, "id_front")
    case, unchecked = cases.approve(cases.submit(case)), cases.submitted(LIN)
    others = keys(case) - {"id_front", "id_back"}

    assert "id_front" in keys(on("2027-01-23", case))
    after = on("2027-01-24", case)

    assert keys(after) == others
    assert (after.state, after.missing, after.progress.pct) == ("approved", [], 100)
    assert after.events.get(kind=EventKind.SCANS_ERASED).detail == {"keys": ["id_front", "id_back"]}
    assert not any("id_front" in answers_at(case_file(after), revision) for revision in range(after.revision))
    assert "id_front" in keys(unchecked)
    assert "0 missing, 0 damaged, 0 orphaned" in command("verify")
    assert list(expired()) == []


@pytest.mark.database
def test_a_scan_that_is_asked_for_again_is_kept_until_it_has_been_checked(on, settings):
    settings.BAODAO_SCAN_DAYS = 30
    case = on("2027-02-01", cases.approved(NGUYEN))
    follow_up = cases.ask_for(case, "id_front")
    upload(case, "id_front")
    upload(case, "id_back")
    cases.write(case, {"arc_expiry": "2042-06-30"})

    case = on("2027-06-01", case)
    assert "id_front" in keys(case)
    cases.accept(follow_up)
    assert "id_front" not in keys(on("2027-06-02", case))


def test_a_dry_run_lists_what_a_real_one_erases_and_names_nobody(command, clock):
    case, _kept = withdrawn(), cases.filled(LIN)
    clock.move_to(datetime(2027, 4, 1, tzinfo=TAIPEI).timestamp())
    line = f"case {case.pk}: withdrawn at least 90 days ago\n"

    assert command("erase_expired", "--dry-run") == f"{line}Cases with data to erase: 1. Nothing was changed.\n"
    assert keys(case)
    assert command("erase_expired") == f"{line}Cases in which data was erased: 1.\n"
    assert not keys(case)


def test_a_start_cannot_be_moved_past_the_leaving_date():
    case = left(cases.approved(), date(2027, 6, 30))

    with pytest.raises(Refused, match="after their leaving date"):
        cases.invitation_changed(case, start_date=date(2027, 9, 1))
