"""A document's pages: what is stored, drawn, charged and accepted."""

from io import BytesIO

import pypdfium2
import pytest
from PIL import Image

from fixtures.people import LIN, MEI
from onboarding.files import rendering, vault
from onboarding.files.inspection import UnusableFile
from onboarding.models import Drawing, ReturnReason
from onboarding.selectors.answers import case_file
from onboarding.services import documents, quota
from onboarding.services.documents import UploadRefused, document_copy, document_upload, document_view
from onboarding.services.errors import Refused
from onboarding.services.pages import page_remove
from tests import cases
from tests.cases import HIRE, HR

pytestmark = pytest.mark.django_db

KEY = "education_proof"
RED, BLUE = cases.picture(colour="red"), cases.picture(colour="blue")


def add(case, content, actor=HIRE, key=KEY):
    return document_upload(case_id=case.pk, actor=actor, key=key, content=content, add=True)


def accepted(case, key=KEY):
    case.refresh_from_db()
    return case_file(case).documents[key]


def pdf_of(count):
    page = Image.new("RGB", (60, 80))
    page.save(buffer := BytesIO(), "PDF", save_all=True, append_images=[page] * (count - 1))
    return buffer.getvalue()


def test_pictures_and_a_pdf_make_one_pdf():
    case = cases.invited(MEI)
    add(case, RED)

    content, media_type = document_copy(cases.turn(add(case, pdf_of(2))))

    assert media_type == "application/pdf"
    assert [page.get_width() < page.get_height() for page in pypdfium2.PdfDocument(content)] == [True] * 3


def test_a_page_too_many_is_refused_and_leaves_nothing():
    case = cases.invited(MEI)
    full = add(case, pdf_of(30))

    with pytest.raises(UploadRefused, match="30"):
        add(case, RED)

    assert (accepted(case), case.uploads.count()) == (full, 1)


def test_adding_a_file_again_brings_back_only_the_pages_that_are_gone():
    case, content = cases.invited(MEI), pdf_of(3)
    page_remove(case_id=case.pk, actor=HIRE, key=KEY, name=add(case, content).pages.first().name)

    assert [page.number for page in add(case, content).pages.all()] == [1, 2, 0]


def test_equal_bytes_are_stored_once_in_a_case_and_not_across_cases():
    case, other = cases.invited(MEI), cases.invited(MEI)

    uploads = [add(case, RED).upload, add(case, RED, key="id_back").upload, add(other, RED).upload]

    assert uploads[0] == uploads[1] != uploads[2]


def test_a_page_is_drawn_once_however_it_is_shown(monkeypatch):
    document = add(cases.invited(MEI), RED)
    first = document_view(document=document, actor=HR)
    monkeypatch.delattr(rendering, "render_page")

    preview = document_view(document=cases.turn(document), actor=HIRE, longest_side=200)

    assert Image.open(BytesIO(preview)).size == (150, 200)
    assert document_copy(document)[0] == first == vault.read(Drawing.objects.get().storage_name)


def test_a_lost_drawing_is_drawn_again():
    document = add(cases.invited(MEI), RED)
    first = document_view(document=document, actor=HR)
    vault.discard(Drawing.objects.get().storage_name)

    assert document_view(document=document, actor=HR) == first == vault.read(Drawing.objects.get().storage_name)


def test_a_page_that_cannot_be_drawn_stops_no_copy_and_is_tried_again(monkeypatch):
    case = cases.invited(MEI)
    document_view(document=add(case, RED), actor=HR)
    document = add(case, BLUE)

    def overrun(*_arguments, **_options):
        raise UnusableFile("too slow")

    with monkeypatch.context() as patch:
        patch.setattr(rendering, "render_page", overrun)
        assert len(pypdfium2.PdfDocument(document_copy(document)[0])) == 2

    assert Image.open(BytesIO(document_view(document=document, actor=HR, page=1))).size == (800, 600)


@pytest.mark.parametrize(("limit", "room"), [("QUOTA_BYTES", len(RED) + len(BLUE) - 1), ("QUOTA_PAGES", 1)])
def test_the_quota_counts_a_file_once_and_leaves_hr_a_way(monkeypatch, limit, room):
    monkeypatch.setattr(quota, limit, room)
    case = cases.invited(MEI)
    add(case, RED)
    add(case, RED, key="id_back")

    with pytest.raises(UploadRefused) as refusal:
        add(case, BLUE)

    assert (refusal.value.problem.code, case.uploads.count()) == ("file_too_large", 1)
    assert add(case, BLUE, HR).page_count == 2


def test_a_file_for_a_locked_case_is_not_even_read(monkeypatch):
    case = cases.submitted()
    monkeypatch.delattr(documents, "inspect_file")

    with pytest.raises(UploadRefused, match="鎖定"):
        add(case, RED)


def test_turning_does_not_answer_a_return_and_adding_a_page_does():
    case = cases.send_back(cases.submitted(), education_proof=ReturnReason.UNREADABLE)

    cases.turn(accepted(case), HIRE)
    case.refresh_from_db()
    assert KEY in case.returned

    document = add(case, RED)
    assert (document.page_count, document.case.returned) == (2, {})


@pytest.mark.any_database
def test_a_file_that_is_asked_for_afresh_starts_from_nothing_and_waits_for_hr():
    case = cases.approved()
    before, proposal = accepted(case), cases.ask_for(case, KEY)

    with pytest.raises(Refused):
        cases.turn(before, HIRE)
    assert add(case, RED).page_count == 1
    proposed = cases.turn(add(case, BLUE), HIRE)
    assert (accepted(case), before.pages.get().quarter_turns) == (before, 0)

    cases.accept(proposal)
    assert accepted(case) == proposed
    assert [page.quarter_turns for page in proposed.pages.all()] == [1, 0]


def test_hr_turns_an_accepted_passbook_without_entering_the_account_again():
    case = cases.approved(LIN)
    before, answers = accepted(case, "bank_proof"), cases.accepted(case)

    turned = cases.turn(before)

    assert cases.accepted(case) == answers | {"bank_proof": turned.pk}
    assert not case.proposals.pending().exists()
    # The periods of retention count from the upload.
    assert turned.created_at == before.created_at


def test_turning_a_letter_leaves_its_flag_resolved():
    case = cases.approved()

    cases.turn(accepted(case, "signed_letter"))

    assert case.flags.get(code="letter_on_paper").resolved_at
