"""Files coming in, and the only ways in which they go out."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _
from PIL import Image

from onboarding.actors import Actor
from onboarding.crypto.cipher import DecryptionError
from onboarding.files import rendering, vault
from onboarding.files.inspection import CheckedFile, UnusableFile, inspect_file
from onboarding.models import Case, Document, EventKind, by
from onboarding.schema import JPEG, PDF, Code, Problem, current_form
from onboarding.schema.problems import human_required, problem, unknown_field
from onboarding.schema.validation import misfit
from onboarding.services.audit import document_view_record
from onboarding.services.edit import Edit
from onboarding.services.editing import editing
from onboarding.services.errors import Refused
from onboarding.services.standing import barrier


class UploadRefused(Refused):
    def __init__(self, found: Problem) -> None:
        super().__init__(found.message)
        self.problem = found


@dataclass
class Staged:
    """A checked file that is in storage, and that no row points to yet."""

    key: str
    file: CheckedFile
    storage_name: str


def document_upload(
    *, case_id: int, actor: Actor, key: str, content: bytes, seen_revision: int | None = None
) -> Document:
    """Raises UploadRefused, leaving the earlier file in place. The result's `case` is up to date."""
    with document_staged(key=key, content=content) as staged:
        return document_attach(case_id=case_id, actor=actor, staged=staged, seen_revision=seen_revision)


@contextmanager
def document_staged(*, key: str, content: bytes) -> Iterator[Staged]:
    """The slow half of an upload, which must not hold a lock. The file is removed unless the block attaches it."""
    form = current_form()
    if key not in form.fields:
        raise UploadRefused(unknown_field(key, form.files))
    if key not in form.files:
        raise UploadRefused(problem(form.fields[key], Code.INVALID, _("This is not a file. Send it with submit_data.")))
    try:
        file = inspect_file(content, form.files[key].accepts)
    except UnusableFile as error:
        raise UploadRefused(problem(form.files[key], error.code, error)) from None
    name = vault.store(content)
    try:
        yield Staged(key, file, name)
    finally:
        # The database decides: after an error during commit, the row may exist all the same.
        if not Document.objects.filter(storage_name=name).exists():
            vault.discard(name)


def document_attach(*, case_id: int, actor: Actor, staged: Staged, seen_revision: int | None = None) -> Document:
    with editing(case_id, actor, seen_revision=seen_revision) as edit:
        field, answers = edit.form.files[staged.key], edit.stored.answers | edit.case.fixed_answers
        found = barrier(edit.case, actor, field)
        if not found and field.needs_person(answers) and not field.human_only:
            found = human_required(field)
        if found := found or misfit(field, {**answers, field.key: staged}):
            raise UploadRefused(found)
        document = document_put(edit, staged)
        edit.record(EventKind.DOCUMENT_UPLOADED, keys=[field.key], document=document.pk)
    return document


def document_put(edit: Edit, staged: Staged, *, signed_on_screen: bool = False) -> Document:
    document = Document.objects.create(
        case=edit.case,
        key=staged.key,
        storage_name=staged.storage_name,
        media_type=staged.file.media_type,
        size=len(staged.file.content),
        sha256=staged.file.sha256,
        pages=staged.file.pages,
        longest_side=staged.file.longest_side,
        signed_on_screen=signed_on_screen,
        **by(edit.actor),
    )
    edit.put({staged.key: document.pk})
    edit.waive(staged.key, waived=False)
    return document


def document_rotate(*, document: Document, actor: Actor, quarter_turns: int) -> Case:
    """Set how far clockwise it is shown. The stored bytes stay as they came."""
    with editing(document.case_id, actor) as edit:
        if barred := barrier(edit.case, actor, edit.form.files[document.key]):
            raise UploadRefused(barred)
        document.quarter_turns = quarter_turns % 4
        document.save(update_fields=["quarter_turns"])
        edit.record(EventKind.DOCUMENT_ROTATED, keys=[document.key], document=document.pk)
    return edit.case


def document_view(
    *, document: Document, actor: Actor, page: int = 0, longest_side: int = rendering.LONGEST_SIDE
) -> bytes:
    """One page as a JPEG, for a person whose permission the caller has checked. The visit is recorded."""
    document_view_record(document=document, actor=actor, page=page)
    return rendering.as_jpeg(document_page(document, page=page, longest_side=longest_side))


def document_download(*, document: Document, actor: Actor) -> tuple[bytes, str]:
    """As `document_view`, but the whole of it, with its media type."""
    document_view_record(document=document, actor=actor)
    return document_copy(document)


def document_copy(document: Document) -> tuple[bytes, str]:
    """A copy that is safe to open, with its media type. Whoever hands it out records that."""
    if document.signed_on_screen:
        return document_content(document), PDF
    if document.media_type == PDF:
        return rendering.as_pdf(document_page(document, page=page) for page in range(document.pages)), PDF
    return rendering.as_jpeg(document_page(document, longest_side=4000)), JPEG


def document_page(document: Document, *, page: int = 0, longest_side: int = rendering.LONGEST_SIDE) -> Image.Image:
    image = rendering.render_page(document_content(document), document.media_type, page=page, longest_side=longest_side)
    return image.rotate(-90 * document.quarter_turns, expand=True)


def document_content(document: Document) -> bytes:
    """The bytes as they came, location and all: never for a browser."""
    try:
        content = vault.read(document.storage_name)
    except FileNotFoundError:
        # Raises DoesNotExist if it has just been erased. Otherwise the storage has lost it.
        document.refresh_from_db()
        raise
    if hashlib.sha256(content).hexdigest() != document.sha256:
        raise DecryptionError(f"The stored file of document {document.pk} is not the one that was uploaded.")
    return content
