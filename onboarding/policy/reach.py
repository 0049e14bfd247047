"""Which cases exist for an actor: their own, or those of their employers and departments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.db import connection
from django.db.models import Exists, F, FilteredRelation, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.db.models.lookups import Exact, In

from onboarding.lib.prepared import prepared
from onboarding.models import Case, Employer, Flag
from onboarding.models.actors import Actor, ActorKind, Reach
from onboarding.taiwan.text import fold

FEW_CASES = 1000

Rows = TypeVar("Rows", bound=QuerySet[Any])


def staff_actor(user: User | AnonymousUser) -> Actor:
    if user.is_active and user.is_superuser:
        return Actor(ActorKind.HR, user.pk, user.get_username()).unbounded()
    return Actor(ActorKind.HR, user.pk, user.get_username(), _reach_of(user), frozenset(user.get_all_permissions()))


def narrowed(actor: Actor, employer: Employer | None) -> Actor:
    """As if they had no other employer."""
    if employer is None:
        return actor
    given = {employer.pk: ()} if actor.reach.employers is None else actor.reach.employers
    return replace(actor, reach=replace(actor.reach, employers={pk: given[pk] for pk in given if pk == employer.pk}))


def _reach_of(user: User | AnonymousUser) -> Reach:
    given = dict(_departments_at_each_employer(user.pk or 0))
    if all(departments == [] for departments in given.values()):
        return Reach()
    return Reach(employers={pk: _spelt(pk, names) for pk, names in given.items() if names is not None})


@prepared
def _departments_at_each_employer(user_id: int) -> QuerySet[Employer, tuple[int, Any]]:
    """None where they are no member."""
    own = FilteredRelation("memberships", condition=Q(memberships__user=user_id))
    return Employer.objects.annotate(own=own).order_by("pk").values_list("pk", "own__departments")


def _spelt(employer_id: int, names: list[str]) -> tuple[str, ...]:
    """With every spelling in use, since a database cannot compare them as `department_key` does."""
    keys = set(map(department_key, names))
    in_use = departments_in_use(employer_id) if names else []
    return tuple(dict.fromkeys([*names, *(spelling for spelling in in_use if department_key(spelling) in keys)]))


def department_key(name: str) -> str:
    return fold(name).casefold()


def departments_in_use(employer_id: int | None = None) -> list[str]:
    """Every spelling. It hops along an index from one to the next, where DISTINCT would read every case."""
    at_employer = "" if employer_id is None else f"employer_id = {employer_id:d} AND"
    following = f"SELECT MIN(department) FROM {Case._meta.db_table} WHERE {at_employer} department >"
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE found(spelling) AS ({following} ''"
            f" UNION ALL SELECT ({following} spelling) FROM found WHERE spelling IS NOT NULL)"
            " SELECT spelling FROM found WHERE spelling IS NOT NULL"
        )
        return [spelling for (spelling,) in cursor.fetchall()]


def reaches(actor: Actor, case: Case) -> bool:
    cases = actor.reach.cases
    return (cases is None or case.pk in cases) and reaches_department(actor, case.employer_id, case.department)


def reaches_department(actor: Actor, employer_id: int, department: str = "") -> bool:
    """Only somebody who has the whole employer reaches the blank one."""
    if (employers := actor.reach.employers) is None or employers.get(employer_id) == ():
        return True
    return department_key(department) in map(department_key, employers.get(employer_id, ()))


def reaches_all(actor: Actor, departments: Mapping[int, Sequence[str]]) -> bool:
    """By employer, as a member of staff is given them."""
    return all(reaches_department(actor, pk, name) for pk, names in departments.items() for name in names or [""])


def reaches_flag(actor: Actor, flag: Flag) -> bool:
    """That two cases share a number is told only to those who have both."""
    return actor.reach.is_whole or flag.other_case is None or reaches(actor, flag.other_case)


def cases_reached(actor: Actor, *, by_index: bool = False) -> QuerySet[Case]:
    """`by_index` starts from the employer's index, for a query that has no better one.

    Otherwise the columns are hidden from the planner, which would read all of an employer's cases to find today's few.
    """
    reach, cases = actor.reach, Case.objects.all()
    if reach.cases is not None:
        cases = cases.filter(pk__in=reach.cases)
    if reach.employers is None:
        return cases
    employer = F("employer_id") if by_index else F("employer_id") + 0
    department = F("department") if by_index else Concat("department", Value(""))
    found = Q(In(employer, [pk for pk, names in reach.employers.items() if not names]))
    for pk, names in reach.employers.items():
        if names:
            found |= Q(Exact(employer, pk), In(department, names))
    return cases.filter(found)


def has_few_cases(actor: Actor) -> bool:
    """Then a query should start from those. Any other way would pass everybody else's to fill one page."""
    return not actor.reach.is_whole and not cases_reached(actor, by_index=True)[FEW_CASES:].exists()


def rows_reached(actor: Actor, rows: Rows, path: str = "case", *, caseless: Q | None = None) -> Rows:
    """Those whose case, at `path`, the actor reaches. Of the rows that have none, those that match `caseless`."""
    if actor.reach.is_whole:
        return rows
    reached = Q(Exists(cases_reached(actor).filter(pk=OuterRef(path))))
    return rows.filter(reached | Q(caseless, **{path: None}) if caseless else reached)


def flags_reached(actor: Actor, flags: QuerySet[Flag]) -> QuerySet[Flag]:
    """Of the flags of cases that the actor reaches."""
    return rows_reached(actor, flags, "other_case", caseless=Q(other_case=None))
