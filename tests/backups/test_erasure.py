from dataclasses import replace

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db.models import BinaryField, Value

from a2a_api.models import AgentTask, PushConfig, Turn
from fixtures.people import LIN, MEI
from onboarding.assistants.models import Brief
from onboarding.mail.delivery import send_due
from onboarding.models import Case, EventKind, ReturnReason
from onboarding.models.actors import SYSTEM
from onboarding.retention import erasure
from onboarding.retention.erasure import case_erase
from onboarding.retention.models import DiscardedFile
from onboarding.retention.schedule import erase_expired_for_a_while
from onboarding.services.credentials import link_issue
from onboarding.services.documents import document_upload
from onboarding.services.duplicates import cases_with_id_number
from onboarding.services.errors import Erased, Stale
from onboarding.services.flags import flag_resolve
from onboarding.services.invitations import invitation_change, invitation_of
from onboarding.services.signals import credentials_ended
from tests import cases
from tests.a2a.agents import Agent

pytestmark = pytest.mark.django_db


def everything():
    """Every row of every table, decrypted."""
    return repr([list(model._base_manager.values()) for model in apps.get_models()])


def erase(case):
    return case_erase(case_id=case.pk, actor=cases.HR)


def test_nothing_of_the_person_is_left_in_any_table_or_file(files):
    case = cases.filled(LIN)
    agent = Agent.of(case)
    agent.submit(mobile="0912000777")
    PushConfig.objects.create(task=AgentTask.objects.get(), name="a", host="agent.example", url="https://agent.example")
    document_upload(case_id=case.pk, actor=cases.HIRE, key="id_front", content=cases.picture(colour="red"))
    cases.send_back(cases.submit(case), {"id_front": "照片太暗"}, id_front=ReturnReason.UNREADABLE)
    Brief.objects.create(case=case, content={"summary": "扶養四人"})
    case.refresh_from_db()
    traces = [
        *(LIN.name, LIN.email, LIN.department, LIN.title, "A100000010", "0933000222", "0912000777", "樣本街", "林老父"),
        *("52,000", "照片太暗", "扶養四人", "測試助理", "agent.example", "'dependents'", "unreadable"),
        *(case.id_hash, case.account_hash, *case.documents.values_list("sha256", flat=True)),
    ]
    assert [trace for trace in traces if trace not in everything()] == []

    erase(case)

    assert [trace for trace in traces if trace in everything()] == []
    assert not list(files.glob("*/*"))
    assert (case.mails.count(), Turn.objects.count(), DiscardedFile.objects.count()) == (0, 0, 0)


def test_it_leaves_a_record_of_who_did_what():
    case = erase(cases.approved(MEI))

    kinds = list(case.events.order_by("pk").values_list("kind", "actor_name"))
    assert (kinds[0], kinds[-1]) == ((EventKind.INVITED, "hr"), (EventKind.ERASED, "hr"))
    assert (EventKind.APPROVED, "hr") in kinds
    assert (case.state, case.name) == ("approved", "（已刪除）")


def test_other_cases_are_untouched_but_for_the_twins_flags(command):
    twin, case = cases.filled(LIN), cases.filled(LIN)
    assert twin.flags.filter(other_case=case).count() == 2

    erase(case)

    assert not twin.flags.exclude(other_case=None).exists()
    assert twin.events.filter(kind=EventKind.FLAG_CLEARED, detail__code="duplicate_id").exists()
    assert not twin.events.filter(detail__other_case=case.pk).exists()
    assert cases_with_id_number("A100000010").get() == twin
    assert "6 files: 0 missing, 0 damaged, 0 orphaned" in command("verify")


def test_links_and_tokens_end_first_and_an_open_case_is_withdrawn(client):
    case = cases.filled(MEI)
    agent, link, ended = Agent.of(case), link_issue(case=case, actor=SYSTEM), []
    page = client.get(link, follow=True).request["PATH_INFO"]

    def note(credentials, **_signal):
        ended.extend((credential.pk, case.documents.exists()) for credential in credentials)

    credentials_ended.connect(note)
    assert erase(case).state == "withdrawn"

    assert ended == [(agent.credential.pk, True)]
    assert agent.request("GET", "/a2a/rest/tasks", headers={"A2A-Version": "1.0"}).status_code == 401
    assert MEI.name not in client.get(page, follow=True).text + client.get(link, follow=True).text
    with pytest.raises(Erased):
        cases.write(case, {"mobile": "0912000777"}, cases.HR)


@pytest.mark.any_database
def test_mail_that_went_to_files_is_deleted_and_queued_mail_never_goes(settings, tmp_path):
    settings.EMAIL_BACKEND = "onboarding.mail.files.FileBackend"
    case = cases.submitted(MEI)
    cases.invited(LIN)
    send_due()
    invitation_change(case_id=case.pk, actor=cases.HR, invitation=replace(invitation_of(case), email="b@example.com"))
    send_due()
    cases.approve(case)
    assert len(list((tmp_path / "mail").iterdir())) == 3

    erase(case)
    send_due()

    (left,) = (tmp_path / "mail").iterdir()
    assert LIN.email in left.read_text()


def test_a_failure_before_the_commit_erases_nothing(command, monkeypatch):
    case = cases.filled(MEI)
    before = everything()
    monkeypatch.setattr(erasure, "_empty_case", None)

    with pytest.raises(TypeError):
        erase(case)

    assert everything() == before
    assert "5 files: 0 missing" in command("verify")


def test_files_that_the_storage_would_not_delete_are_deleted_later(command, files, monkeypatch):
    def down(_name):
        raise ConnectionError

    case = cases.filled(MEI)
    with monkeypatch.context() as patch:
        patch.setattr(default_storage, "delete", down)
        assert erase(case).erased_at
    assert len(list(files.glob("*/*"))) == 5

    erase_expired_for_a_while()

    assert not list(files.glob("*/*"))


def test_damaged_data_can_be_erased():
    case = cases.filled(MEI)
    case.agreements.update(body=Value(b"damaged", BinaryField()))
    case.changes.update(earlier=Value(b"damaged", BinaryField()))

    assert not erase(case).agreements.exists()


def test_only_staff_erase_and_only_the_revision_that_they_saw():
    case = cases.filled(MEI)

    with pytest.raises(PermissionDenied):
        case_erase(case_id=case.pk, actor=cases.HIRE)
    with pytest.raises(Stale):
        case_erase(case_id=case.pk, actor=cases.HR, seen_revision=case.revision - 1)

    assert Case.objects.get().erased_at is None


def test_erasing_twice_records_it_once():
    case = erase(erase(cases.invited(MEI)))

    assert case.events.filter(kind=EventKind.ERASED).count() == 1


def test_what_hr_wrote_of_the_person_on_a_twins_flag_goes_too():
    twin, case = cases.filled(MEI.but(MEI.email, id_number="A100000010")), cases.filled(LIN)
    notes = {"duplicate_id": f"與{LIN.name}是不同的人", "letter_on_paper": "簽名相符"}
    for code, note in notes.items():
        flag = twin.flags.get(code=code)
        flag_resolve(flag=flag, actor=cases.HR, resolution=flag.resolutions[0], note=note)

    erase(case)

    assert LIN.name not in everything()
    assert [remark.text for remark in twin.remarks.all()] == ["簽名相符"]
