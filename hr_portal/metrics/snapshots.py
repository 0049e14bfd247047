"""The totals for the page: counted on the spot while that is quick, and otherwise kept ready by the worker."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Sum
from django.db.models.fields.json import KeyTransform
from django.utils import timezone

from hr_portal.metrics.counting import Totals, count_by_month, month_number, part_name
from hr_portal.metrics.models import Block, Period, Snapshot
from onboarding.lib import jobs
from onboarding.lib.transactions import write_transaction
from onboarding.models import Case, Employer, Membership
from onboarding.models.actors import Actor
from onboarding.policy import cases_for
from onboarding.selectors.forms import form_app_version
from onboarding.taiwan import dates

MOST_CASES_COUNTED_LIVE = 300
BLOCK_CASES = 1000
# Well within the worker's time limit.
BLOCKS_A_JOB = 20
# The part that adds up all employers.
EVERYBODY = "*"


@dataclass(frozen=True)
class Figures:
    totals: Totals
    # None when they were counted just now.
    counted_at: datetime | None = None


def figures_for(period: Period, actor: Actor) -> Figures | None:
    """None until the worker has counted the present form, and the actor's employers and departments."""
    cases = cases_for(actor, by_index=True)
    if not cases[MOST_CASES_COUNTED_LIVE:].exists():
        return Figures(_within(period, count_by_month(cases).values()))
    snapshots = Snapshot.objects.filter(period=period, schema_version=form_app_version())
    if actor.reach.employers is None:
        # This part alone, since reading those of twenty employers takes a tenth of the page's time.
        whole, at = snapshots.values_list(KeyTransform(EVERYBODY, "totals"), "counted_at").first() or (None, None)
        return None if whole is None else Figures(Totals.of([whole]), at)
    snapshot, parts = snapshots.first(), _parts(actor.reach.employers.items())
    if snapshot is None or not parts <= snapshot.totals.keys():
        return None
    return Figures(Totals.of(snapshot.totals[part] for part in parts), snapshot.counted_at)


def snapshots_refresh() -> None:
    """It counts outside any transaction. A case that changes meanwhile leaves its block stale for the next run."""
    # Only the departments to which somebody is limited, or there would be nearly as many totals as cases.
    apart = _parts(Membership.objects.exclude(departments=[]).values_list("employer", "departments"))
    started_at, fingerprints = timezone.now(), _fingerprints(apart)
    known = dict(Block.objects.values_list("number", "fingerprint"))
    # Oldest first: busy recent blocks must not keep the others waiting.
    stale = [number for number in sorted(fingerprints) if known.get(number) != fingerprints[number]]
    for number in stale[:BLOCKS_A_JOB]:
        months = count_by_month(
            Case.objects.filter(pk__gte=number * BLOCK_CASES, pk__lt=(number + 1) * BLOCK_CASES), apart
        )
        with write_transaction():
            Block.objects.update_or_create(
                number=number, defaults={"fingerprint": fingerprints[number], "months": months}
            )
    if len(stale) > BLOCKS_A_JOB:
        with write_transaction():
            jobs.enqueue(snapshots_refresh)
        return
    blocks = list(Block.objects.filter(number__in=fingerprints).values_list("months", flat=True))
    employers = set(map(part_name, Employer.objects.values_list("pk", flat=True)))
    totals = {
        period: {part: _within(period, (block.get(part, {}) for block in blocks)) for part in apart | employers}
        for period in Period
    }
    for by_part in totals.values():
        by_part[EVERYBODY] = Totals.of(by_part[part] for part in employers)
    with write_transaction():
        Block.objects.filter(number__in=known.keys() - fingerprints.keys()).delete()
        for period in Period:
            counted = {"totals": totals[period], "schema_version": form_app_version(), "counted_at": started_at}
            Snapshot.objects.update_or_create(period=period, defaults=counted)


def _parts(given: Iterable[tuple[int, Sequence[str]]]) -> set[str]:
    return {part_name(employer_id, name) for employer_id, departments in given for name in departments or [""]}


def _fingerprints(apart: set[str]) -> dict[int, str]:
    """Every change of a case raises its revision."""
    blocks = Case.objects.values(block=F("pk") / BLOCK_CASES).annotate(cases=Count("pk"), revisions=Sum("revision"))
    way = hashlib.sha256(repr([form_app_version(), sorted(apart)]).encode()).hexdigest()[:12]
    return {block["block"]: f"{way} {block['cases']} {block['revisions']}" for block in blocks}


def _within(period: Period, blocks: Iterable[Mapping[str, Mapping[str, Mapping[str, int]]]]) -> Totals:
    after = 0 if period == Period.ALL else month_number(dates.today()) - period
    return Totals.of(totals for months in blocks for month, totals in months.items() if int(month) > after)
