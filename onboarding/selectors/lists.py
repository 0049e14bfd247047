"""Who is on a list, who is left out and why. Every list that leaves Baodao takes its cases from here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from itertools import chain, islice
from typing import Any

from django.db import models
from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet, Value, When
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from onboarding.models import (
    Case,
    Change,
    ChangeState,
    CoreFlag,
    Employer,
    Flag,
    FormVersion,
    Proposal,
    ProposalState,
    Resolution,
    State,
)
from onboarding.models.actors import Actor
from onboarding.models.case import Arrival
from onboarding.policy import Action, Clearance, cases_for, flags_reached, narrowed
from onboarding.schema import Answered, Form, Layout, Purpose, Role
from onboarding.schema.labels import say
from onboarding.schema.layout_cells import GapKind
from onboarding.selectors.answers import CaseFile, case_files
from onboarding.selectors.forms import default_form, key_of, keys_lacking, keys_loosened, versions_of
from onboarding.taiwan import dates

BATCH = 200
# In place of a state.
NOT_WITHDRAWN = "not_withdrawn"


class Reason(models.TextChoices):
    """Why a case is left out. Of several, the first counts."""

    ERASED = "erased", _("Their data has been erased")
    NOT_COMING = "not_coming", _("Exported, but not coming, so take them out of the other system")
    WITHDRAWN = "withdrawn", _("The case was withdrawn")
    ABSENT = "absent", _("They are marked as not having come")
    NOT_APPROVED = "not_approved", _("Not approved yet")
    OTHER_STATE = "other_state", _("In another state than the one chosen")
    LEFT = "left", _("They have left")
    NO_ACCOUNT = "no_account", _("No accepted salary account, so pay them another way")
    SAME_PERSON = "same_person", _("The same person is listed under another case")
    EXPORTED = "exported", _("Exported already, and unchanged since")
    NOT_APPLICABLE = "not_applicable", _("Their answers do not meet this list's condition")
    NOT_COLLECTED = "not_collected", _("Their kind of hire does not require an answer that this list needs")
    BLANK = GapKind.BLANK.value, _("A column that must have a value would be blank")
    NO_CODE = GapKind.NO_CODE.value, _("A value is not in its column's code table")
    NOT_BIG5 = (
        GapKind.NOT_BIG5.value,
        _("Big5 lacks one of their characters, so enter them in the other system by hand"),
    )


class Note(models.TextChoices):
    """What to know of somebody who is listed."""

    LEAVER = "leaver", _("They have left, and final wages may be owed")
    CHANGE_WAITING = "change_waiting", _("A change is waiting, and the list has the earlier values")
    ANSWER_OWED = "answer_owed", _("A follow-up asks for an answer that the list uses, and it has not come yet")
    SHARED_ID = "shared_id", _("Somebody else on the list has the same ID number")
    OTHER_ACCOUNT = "other_account", _("Their other case has a different account. Check which one to pay")
    UNAPPROVED = "unapproved", _("Not approved yet, so the values are unchecked")
    NOT_ASKED = "not_asked", _("Their kind of hire is not asked for every column, so some are blank")
    CHANGED = "changed", _("Exported before, and changed since")
    # The layout's `rows_unless` has the words.
    ROWS_LEFT_OUT = "rows_left_out"


@dataclass(frozen=True)
class Entry:
    case: Case
    # None for a case that is listed. Only those have the rest.
    reason: Reason | None
    notes: Sequence[Note] = ()
    file: CaseFile | None = None
    # The accepted ones that the reader may see.
    answers: dict[str, Any] = field(default_factory=dict)
    # What a note says of this case in particular. Under the blank key, what its reason does.
    details: dict[str, str] = field(default_factory=dict)
    # In a layout of HR's: the cells, and what is kept to know a later change by.
    line: Sequence[str] = ()
    hashes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class CaseList:
    """It concerns the cases that start within its dates. What is blank narrows nothing."""

    actor: Actor
    # None for all answers, which is a record: leavers and second cases are in it.
    layout: Layout | None = None
    employer: Employer | None = None
    state: str = ""
    starts_from: date | None = None
    starts_until: date | None = None
    # Whoever left before this day is left out. The default is `leavers_listed_from`.
    left_from: date | None = None

    def included(self) -> Iterator[Entry]:
        return (entry for entry in self.entries() if not entry.reason)

    def entries(self, ids: Sequence[int] | None = None) -> Iterator[Entry]:
        """By id, a few hundred at a time, so that memory stays flat and no cursor stays open for a slow reader."""
        # Listed first: with a filter, each batch would otherwise sort all that is left to find its own.
        left = iter(list(self._concerned().order_by("pk").values_list("pk", flat=True)) if ids is None else ids)
        flags = Prefetch("flags", flags_reached(self.actor, Flag.objects.select_related("other_case")))
        while batch := list(islice(left, BATCH)):
            judged = self.judged().filter(pk__in=batch).order_by("pk")
            cases = list(judged.prefetch_related(flags, "version__kind__employer", "job", *self._prefetched()))
            to_read = [case for case in cases if not case.reason]
            files = {file.case.pk: file for file in case_files(to_read)}
            for case in cases:
                yield self._entry(files[case.pk]) if case.pk in files else Entry(case, Reason(case.reason))

    def judged(self) -> QuerySet[Any]:
        """As far as can be told without decrypting: each case has a `reason`, blank if none, and a boolean a note."""
        reasons, notes = self._reasons(), self._proposal_notes()
        if self.layout:
            has_left, has_id = Q(left_on__lt=dates.today()), ~Q(id_hash="")
            listed = self._concerned().exclude(_any(*reasons.values()))
            twins = listed.filter(id_hash=OuterRef("id_hash")).exclude(pk=OuterRef("pk"))
            # Somebody who works for two employers is on the list of each. The sum keeps the planner off that index.
            twins = twins.alias(at=F("employer_id") + 0).filter(at=OuterRef("employer_id"))
            one_person = (Q(name=OuterRef("name")) | _ruled(Resolution.REHIRE)) & ~_ruled(Resolution.DIFFERENT_PEOPLE)
            outranks = Q(rank__gt=OuterRef("rank")) | Q(rank=OuterRef("rank"), pk__gt=OuterRef("pk"))
            reasons[Reason.SAME_PERSON] = Q(has_id, Exists(twins.filter(outranks, one_person)))
            reasons |= self._last_reasons()
            notes[Note.SHARED_ID] = Q(has_id, Exists(twins.filter(~one_person)))
            if self.is_payroll:
                other_account = twins.filter(one_person).exclude(account_hash=OuterRef("account_hash"))
                notes[Note.OTHER_ACCOUNT] = Q(has_id, Exists(other_account))
            notes |= {Note.LEAVER: has_left, Note.UNAPPROVED: ~Q(state=State.APPROVED)}
            notes[Note.NOT_ASKED] = Q(version__in=list(self._not_asked))
        judged: QuerySet[Any] = self._concerned().annotate(
            reason=models.Case(*(When(test, Value(why.value)) for why, test in reasons.items()), default=Value("")),
            **{note.value: models.Case(When(test, Value(True)), default=Value(False)) for note, test in notes.items()},
        )
        return judged

    def label(self, why: Reason | Note) -> str:
        if by_version := {Reason.NOT_COLLECTED: self.loosened, Note.NOT_ASKED: self._not_asked}.get(why):
            labels = self._labels(set(chain(*by_version.values())))
            return gettext("%(label)s: %(text)s") % {"label": why.label, "text": gettext(", ").join(labels)}
        rule = self.layout.rows_unless if self.layout and why == Note.ROWS_LEFT_OUT else None
        return say((rule.zh, rule.en)) if rule else str(why.label)

    @property
    def is_payroll(self) -> bool:
        return self.layout is not None and self.layout.purpose == Purpose.PAYROLL

    @property
    def approved_only(self) -> bool:
        """Wages go only to an account that HR has approved."""
        return self.is_payroll

    @property
    def reads_everybody(self) -> bool:
        """Whether a preview must read every case's answers, however many there are."""
        return False

    @property
    def leavers_listed_from(self) -> date:
        """A month's wages are paid in the next, so a leaver stays on the payroll list until that one is over."""
        today = dates.today()
        return self.left_from or ((today.replace(day=1) - timedelta(1)).replace(day=1) if self.is_payroll else today)

    @property
    def needs_account(self) -> bool:
        """Whether having an account is the whole of the layout's condition."""
        when = self.layout and self.layout.when
        return isinstance(when, Answered) and when.keys == (key_of(Role.ACCOUNT),)

    @cached_property
    def loosened(self) -> dict[FormVersion, list[str]]:
        """The versions that do not require all that the layout needs, each with those keys."""
        return self._by_version(lambda form: keys_loosened(form, self._keys))

    @cached_property
    def _not_asked(self) -> dict[FormVersion, list[str]]:
        return self._by_version(lambda form: [key for key in self._keys if key not in form.asked])

    def _by_version(self, keys_in: Callable[[Form], list[str]]) -> dict[FormVersion, list[str]]:
        return {version: keys for version in self._versions if self.layout and (keys := keys_in(version.form))}

    @cached_property
    def _versions(self) -> list[FormVersion]:
        return versions_of(self._concerned())

    @cached_property
    def _keys(self) -> list[str]:
        """Of the answers that this list prints or depends on, less any that some form keeps from the reader."""
        forms = [default_form(), *(() if self.layout else (version.form for version in self._versions))]
        withheld = {key for form in forms for key in form.fields.keys() - _covered(self.actor, form)}
        keys = self.layout.keys if self.layout else dict.fromkeys(key for form in forms for key in form.fields)
        return [key for key in keys if key not in withheld]

    def reached(self) -> QuerySet[Case]:
        return cases_for(narrowed(self.actor, self.employer), Action.EXPORT)

    def _concerned(self) -> QuerySet[Any]:
        days = {"start_date__gte": self.starts_from, "start_date__lte": self.starts_until}
        # Of one person's cases, that of the job that they still have is listed, then an approved one, then the newest.
        rank = models.Case(When(left_on__lt=dates.today(), then=0), When(state=State.APPROVED, then=2), default=1)
        return self.reached().filter(**{lookup: day for lookup, day in days.items() if day}).alias(rank=rank)

    def _reasons(self) -> dict[Reason, Q]:
        state = State.APPROVED if self.approved_only else self.state
        reasons = {Reason.ERASED: Q(erased_at__isnull=False)}
        if state not in ("", State.WITHDRAWN) or self.layout:
            reasons[Reason.WITHDRAWN] = Q(state=State.WITHDRAWN)
        if self.layout:
            reasons[Reason.ABSENT] = Q(arrival=Arrival.ABSENT)
        if state not in ("", NOT_WITHDRAWN):
            reasons[Reason.NOT_APPROVED if state == State.APPROVED else Reason.OTHER_STATE] = ~Q(state=state)
        if self.layout:
            reasons[Reason.LEFT] = Q(left_on__lt=self.leavers_listed_from)
        if self.needs_account:
            reasons[Reason.NO_ACCOUNT] = Q(account_hash="")
        return reasons

    def _last_reasons(self) -> dict[Reason, Q]:
        """Those that leave a case out without letting the same person's other case take its place."""
        return {}

    def _prefetched(self) -> list[Any]:
        return []

    def _labels(self, keys: set[str]) -> list[str]:
        return [field.label for key, field in default_form().fields.items() if key in keys]

    def _notes(self, case: Case) -> list[Note]:
        return [note for note in Note if getattr(case, note, False)]

    def _proposal_notes(self) -> dict[Note, Q]:
        # What a proposal opens is in `unlocked`, unless it is HR's own correction.
        # One pattern, since a test for each key would take longer to build than the whole list takes to read.
        named = f'"({"|".join(self._keys)})"'
        about = _pending().filter(keys__regex=named)
        for_hr = Q(Exists(about.filter(Q(asked=False) | Q(state=ProposalState.ANSWERED))))
        begun = Q(Exists(Change.objects.filter(case=OuterRef("pk"), key__in=self._keys, state=ChangeState.PROPOSED)))
        asked = ~Q(unlocked=[]) & Q(unlocked__regex=named)
        return {
            Note.CHANGE_WAITING: Q(state=State.APPROVED) & ((asked & begun) | for_hr),
            Note.ANSWER_OWED: Q(state=State.APPROVED) & asked & ~begun & ~for_hr,
        }

    def _entry(self, file: CaseFile) -> Entry:
        case, layout, answers = (
            file.case,
            self.layout,
            Clearance(self.actor, file.case.form).answers(file.assessment.answers),
        )
        if layout and layout.when and not layout.when.holds(answers):
            return Entry(case, Reason.NO_ACCOUNT if self.needs_account else Reason.NOT_APPLICABLE)
        if layout and keys_lacking(file.assessment, self._keys):
            return Entry(case, Reason.NOT_COLLECTED)
        notes = self._notes(case)
        if layout and layout.leaves_rows_out(case.form.by_path, answers):
            notes.append(Note.ROWS_LEFT_OUT)
        return Entry(case, None, notes, file, answers)


def with_a_name(case: Case, answers: dict[str, Any]) -> dict[str, Any]:
    """A hire who has not given a name yet goes by the invitation's, or their line would be nobody's."""
    return dict.fromkeys(case.form.keys_of([Role.NAME]), case.name) | answers


def _covered(actor: Actor, form: Form) -> set[str]:
    return {field.key for field in Clearance(actor, form).fields(form.fields)}


def _pending() -> QuerySet[Proposal]:
    return Proposal.objects.pending().filter(case=OuterRef("pk"))


def _any(*tests: Q) -> Q:
    return Q(*tests, _connector=Q.OR)


def _ruled(resolution: Resolution) -> Q:
    """Within a query for twins: HR resolved the pair's flag in this way, on either case."""
    twin, case = OuterRef("pk"), OuterRef(OuterRef("pk"))
    pair = Q(case=case, other_case=twin) | Q(case=twin, other_case=case)
    return Q(Exists(Flag.objects.filter(pair, code=CoreFlag.DUPLICATE_ID, resolution=resolution)))
