"""The appointment letter: its wording, each case's copy, and its deadline."""

import re
from datetime import date

from django.conf import settings
from django.db.models import Max
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from onboarding.actors import Actor
from onboarding.models import OPEN, UNLOCKING, Case, Closure, EventKind, Letter, LetterTemplate, State, by
from onboarding.schema import Role
from onboarding.schema.traits import SIGNING
from onboarding.services.editing import Edit, editing
from onboarding.services.errors import Refused, one_line
from onboarding.services.follow_ups import follow_up_start
from onboarding.taiwan import dates, workdays
from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.text import is_blank, parse_line
from onboarding.transactions import write_transaction

PLACEHOLDERS = ("name", "employer", "department", "title", "start_date", "terms", "hr_email")
PLACEHOLDER = re.compile(r"\{(\w*)\}")
LONGEST_TEXT = 10_000


def read_paragraphs(text: str) -> str:
    """Plain text with its line breaks kept. Raises InvalidValue."""
    if len(text) > LONGEST_TEXT:
        raise InvalidValue(_("This is too long. Use at most %(limit)d characters.") % {"limit": LONGEST_TEXT})
    return "\n".join("" if is_blank(line) else parse_line(line) for line in text.splitlines()).strip()


def letter_templates() -> dict[str, LetterTemplate]:
    """By language: HR's wording, or else ours, unsaved."""
    templates = {template.language: template for template in LetterTemplate.objects.all()}
    for language in dict(settings.LANGUAGES).keys() - templates.keys():
        with translation.override(language):
            body = _(
                "Dear {name},\n\n"
                "{employer} is pleased to offer you the following position.\n\n"
                "Department: {department}\nJob title: {title}\nStart date: {start_date}\n{terms}\n\n"
                "Anything not stated here follows the law and the company's work rules. If you accept, please sign and "
                "return this letter by its deadline. If you have questions, write to {hr_email}.\n\n"
                "{employer}"
            )
            templates[language] = LetterTemplate(language=language, title=_("Letter of appointment"), body=body)
    return templates


def letter_template_read(*, language: str, title: str, body: str) -> LetterTemplate:
    """Checked but unsaved, as for a preview."""
    try:
        title, body = one_line(title, longest=100), read_paragraphs(body)
    except InvalidValue as error:
        raise Refused(str(error)) from None
    if not (title and body):
        raise Refused(_("The letter needs a title and a text."))
    if PLACEHOLDER.search(title):
        raise Refused(_("Placeholders work only in the text, not in the title."))
    if unknown := [name for name in PLACEHOLDER.findall(body) if name not in PLACEHOLDERS]:
        known = " ".join(f"{{{name}}}" for name in PLACEHOLDERS)
        message = _("There is no placeholder {%(unknown)s}. Use one of: %(known)s")
        raise Refused(message % {"unknown": unknown[0], "known": known})
    return LetterTemplate(language=language, title=title, body=body)


def letter_template_save(*, language: str, title: str, body: str) -> LetterTemplate:
    template = letter_template_read(language=language, title=title, body=body)
    with write_transaction():
        wording = {"title": template.title, "body": template.body, "updated_at": timezone.now()}
        return LetterTemplate.objects.update_or_create(language=language, defaults=wording)[0]


def letter_compose(case: Case, terms: str, template: LetterTemplate, actor: Actor) -> Letter:
    """Unsaved. A line whose placeholders are all blank is left out."""
    with translation.override(template.language):
        values = {
            "name": case.name,
            "employer": settings.BAODAO_EMPLOYER,
            "department": case.department,
            "title": case.title,
            "start_date": dates.both_calendars(case.start_date),
            "terms": terms,
            "hr_email": settings.BAODAO_HR_EMAIL,
        }
    lines = [
        PLACEHOLDER.sub(lambda found: values[found[1]], line)
        for line in template.body.splitlines()
        if not (names := PLACEHOLDER.findall(line)) or any(values[name] for name in names)
    ]
    return Letter(
        case=case, language=template.language, title=template.title, body="\n".join(lines), terms=terms, **by(actor)
    )


def letter_current(case: Case) -> Letter | None:
    return case.letters.order_by("pk").last()


def letter_reissue(*, case_id: int, actor: Actor, seen_revision: int | None = None) -> Case:
    """Send the letter anew, in today's wording and on the same terms."""
    with editing(case_id, actor, seen_revision=seen_revision) as edit:
        edit.require_state(*OPEN, State.APPROVED)
        if Role.LETTER not in edit.form.roles:
            raise Refused(_("The form has no letter."))
        earlier = letter_current(edit.case)
        letter_replace(edit, earlier.terms if earlier else "")
    return edit.case


def letter_replace(edit: Edit, terms: str) -> None:
    """The new letter must be signed, even if the earlier one was waived. That one and its signed file are kept."""
    case, key = edit.case, edit.form.roles[Role.LETTER]
    letter = letter_compose(case, terms, letter_templates()[case.language], edit.actor)
    letter.save()
    already_asked = _set_deadline(edit, letter_due_date())
    signing = edit.form.with_dependants(edit.form.keys_of(SIGNING))
    case.signed_on_screen, case.waived = False, [waived for waived in case.waived if waived not in signing]
    if key in edit.stored.answers:
        edit.put({key: None})
    edit.record(EventKind.LETTER_REISSUED, letter=letter.pk)
    if case.state == State.APPROVED and not already_asked:
        follow_up_start(edit, [key], case.letter_due)
    elif case.state in (State.SUBMITTED, State.RETURNED):
        case.state, case.unlocked = State.RETURNED, [*case.unlocked, *signing]


def letter_extend(*, case_id: int, actor: Actor, due: date) -> Case:
    with editing(case_id, actor) as edit:
        edit.require_state(*OPEN, State.APPROVED)
        if edit.case.letter_due is None or due <= edit.case.letter_due:
            raise Refused(_("The new deadline must be later than the present one."))
        _set_deadline(edit, due)
        edit.record(EventKind.LETTER_EXTENDED, due=due.isoformat())
    return edit.case


def _set_deadline(edit: Edit, due: date) -> bool:
    """After approval the letter is also a follow-up, which must not name another day. True if there was one."""
    case, key = edit.case, edit.form.roles.get(Role.LETTER)
    asked = [owed.pk for owed in case.follow_ups.filter(state__in=UNLOCKING, due=case.letter_due) if key in owed.keys]
    case.letter_due = due
    return bool(case.follow_ups.filter(pk__in=asked).update(due=due))


def letter_due_date() -> date:
    """For a letter sent today. The day of sending is left out (民法§120), and the last day ends at 23:59 in Taipei."""
    return workdays.add_working_days(dates.today(), settings.BAODAO_LETTER_DAYS, closure_days())


def closure_days() -> set[date]:
    return set(Closure.objects.values_list("day", flat=True))


def closure_add(*, day: date, reason: str, actor: Actor) -> Closure:
    """Each unsigned letter that counted on `day` gets one more working day."""
    with write_transaction():
        closures = closure_days()
        if not workdays.is_working_day(day, closures):
            raise Refused(_("That day is not a working day anyway."))
        closure = Closure.objects.create(day=day, reason=one_line(reason, longest=100))
        unsigned = Case.objects.filter(letter_signed_at=None, letter_due__gte=day, erased_at=None)
        for case in unsigned.exclude(state=State.WITHDRAWN).annotate(sent_at=Max("letters__created_at")).order_by("pk"):
            if case.letter_due and timezone.localdate(case.sent_at) < day:
                letter_extend(case_id=case.pk, actor=actor, due=workdays.add_working_days(case.letter_due, 1, closures))
    return closure


def closure_remove(*, closure: Closure) -> None:
    """No deadline is shortened: the hire may already have been told the later one."""
    with write_transaction():
        closure.delete()
