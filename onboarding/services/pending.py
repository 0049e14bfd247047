"""The pending proposals of a case that is being edited. It keeps each field in at most one of them."""

from collections.abc import Iterable, Mapping
from typing import Any

from onboarding.models import Case, ChangeState, Proposal, ProposalState
from onboarding.schema import Assessment
from onboarding.selectors.proposals import pending_proposals


class Pending:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.proposals = pending_proposals(case)

    @property
    def unlocked(self) -> list[str]:
        return self.case.form.ordered(key for proposal in self.proposals if proposal.asked for key in proposal.fields)

    def holding(self, key: str) -> Proposal | None:
        return next((proposal for proposal in self.proposals if key in proposal.fields), None)

    def add(self, new: Proposal) -> Proposal:
        """Returns the proposal that has its keys from now on: the oldest that it overlaps, or else itself."""
        new.state, fields = ProposalState.OPEN, set(new.fields)
        first, *others = [*(found for found in self.proposals if fields.intersection(found.fields)), new]
        for other in others:
            self._merge(other, into=first)
        if first is new:
            self.proposals.append(new)
        return first

    def enter(self, key: str, value: Any, row_ids: Mapping[str, list[str]]) -> None:
        """An entry that nobody was asked for starts a correction."""
        proposal = self.holding(key) or self.add(Proposal(case=self.case, keys=self.case.form.with_sets([key])))
        proposal.answers[key] = value
        proposal.row_ids |= {key: row_ids[key]} if key in row_ids else {}

    def discard(self, key: str) -> None:
        """Drop what was entered for one field."""
        if (proposal := self.holding(key)) and key in proposal.answers:
            del proposal.answers[key]
            self._settle_changes([key], ChangeState.CANCELLED)

    def end(self, proposal: Proposal, state: ProposalState) -> None:
        self.proposals.remove(proposal)
        proposal.state = state
        if state == ProposalState.ACCEPTED:
            self._settle_changes(proposal.answers, ChangeState.KEPT)
            # They are the case's now, and a second copy would outlast the erasure of a scan.
            proposal.answers, proposal.row_ids = {}, {}
        else:
            self._settle_changes(proposal.answers, ChangeState.CANCELLED)
        proposal.save()

    def regroup(self) -> None:
        """After an edit of the form, which may have tied two proposals together or dropped all the fields of one."""
        for emptied in [proposal for proposal in self.proposals if not proposal.fields]:
            self.end(emptied, ProposalState.CLOSED)
        apart, self.proposals = self.proposals, []
        for proposal in apart:
            self.add(proposal)

    def save(self, assessment: Assessment) -> None:
        """`assessment` is of the answers with all these proposals."""
        for proposal in self.proposals:
            proposal.state = ProposalState.ANSWERED if _is_complete(proposal, assessment) else ProposalState.OPEN
            proposal.save()

    def _merge(self, other: Proposal, *, into: Proposal) -> None:
        into.keys = self.case.form.ordered([*into.keys, *other.keys])
        into.answers |= other.answers
        into.row_ids |= other.row_ids
        into.waived = self.case.form.ordered([*into.waived, *other.waived])
        into.asked |= other.asked
        if other.due and (into.due is None or other.due < into.due):
            into.code, into.due = other.code, other.due
        self.proposals = [found for found in self.proposals if found is not other]
        if other.pk:
            other.delete()

    def _settle_changes(self, keys: Iterable[str], state: ChangeState) -> None:
        self.case.changes.filter(key__in=list(keys), state=ChangeState.PROPOSED).update(state=state)


def _is_complete(proposal: Proposal, assessment: Assessment) -> bool:
    if not (proposal.answers or proposal.waived) or set(proposal.fields).intersection(assessment.missing):
        return False
    # Putting a promise off again does not keep it.
    rule, given = proposal.rule, proposal.answers.keys() & assessment.answers.keys()
    return not (rule and rule.opens_on_approval and rule.when.holds(assessment.answers) and given <= {*rule.unlocks})
