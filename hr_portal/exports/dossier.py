"""Exports of one case: its form, its worker card, and all of it as a ZIP."""

import io
import json
import re
from collections.abc import Sequence
from zipfile import ZipFile

from django.conf import settings
from django.utils.translation import gettext as _

from hr_portal.exports.selection import record_of
from hr_portal.exports.watermark import watermarked
from onboarding.files.rendering import as_jpeg, as_pdf
from onboarding.models import Document
from onboarding.papers.form import form_pdf
from onboarding.papers.worker_card import worker_cards_pdf
from onboarding.schema import JPEG, PDF, Layout, Purpose, current_form
from onboarding.selectors.answers import CaseFile
from onboarding.services.documents import document_copy, document_page
from onboarding.taiwan import dates

SUFFIXES = {PDF: "pdf", JPEG: "jpg"}
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')


def file_name(*parts: object, suffix: str) -> str:
    return _NOT_IN_A_FILE_NAME.sub("_", "-".join(map(str, parts))) + f".{suffix}"


def worker_card_layout() -> Layout | None:
    return next((layout for layout in current_form().layouts if layout.purpose == Purpose.WORKER_CARD), None)


def case_zip(file: CaseFile, *, restricted: bool, purpose: str) -> bytes:
    """It may be handed on, so it has nothing that is for HR alone, such as flags."""
    record = record_of(file, restricted=restricted)
    mark = [settings.BAODAO_EMPLOYER, _("Only for: %(purpose)s") % {"purpose": purpose}, dates.today().isoformat()]
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr(file_name(_("Onboarding form"), suffix="pdf"), form_pdf(file, restricted=restricted))
        if layout := worker_card_layout():
            archive.writestr(file_name(layout.label, suffix="pdf"), worker_cards_pdf([file], restricted=restricted))
        archive.writestr("answers.json", json.dumps(record.answers, ensure_ascii=False, indent=2))
        for key, document in record.documents.items():
            field = current_form().files[key]
            copy, media_type = _marked_copy(document, mark) if field.id_copy else document_copy(document)
            archive.writestr(f"documents/{file_name(key, field.label, suffix=SUFFIXES[media_type])}", copy)
    return content.getvalue()


def _marked_copy(document: Document, mark: Sequence[str]) -> tuple[bytes, str]:
    pages = (watermarked(document_page(document, page=page), mark) for page in range(document.pages))
    return (as_pdf(pages), PDF) if document.media_type == PDF else (as_jpeg(next(pages)), JPEG)
