"""The employers and kinds of hire to which one actor may invite, found by code or by name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar
from uuid import UUID

from django.utils.translation import gettext as _

from onboarding.models import Employer, FormVersion, HireKind
from onboarding.models.actors import Actor
from onboarding.models.employer import name_in_use
from onboarding.models.kind import HireKindQuerySet
from onboarding.policy import Action, employers_of
from onboarding.schema.labels import say
from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.text import fold

Named = TypeVar("Named", Employer, HireKind)
_EMPLOYER_NAMES = ("employer__code", "employer__entered_name")


class NotOffered(InvalidValue):
    """Its message names what there is, and never repeats what was asked for."""

    def __init__(self, entry: str, message: str) -> None:
        super().__init__(message)
        # "employer" or "kind".
        self.entry = entry


def kinds_of(actor: Actor, action: Action) -> HireKindQuerySet:
    kinds = HireKind.objects.filter(employer__in=employers_of(actor, action))
    return kinds.select_related("employer").only("code", "zh", "en", "current", "retired", *_EMPLOYER_NAMES)


@lru_cache(maxsize=4096)
def kind_id_of_version(version_id: UUID) -> int:
    return FormVersion.objects.values_list("kind", flat=True).get(pk=version_id)


def kind_labels(kinds: HireKindQuerySet) -> dict[int, str]:
    """By id, what tells each from the others: its employer if there are several, and its name if that has several."""
    rows = kinds.values_list("pk", "employer", "employer__entered_name", "zh", "en")
    counts = Counter(employer for _pk, employer, *_names in rows)
    return {
        pk: " · ".join([name_in_use(name)] * (len(counts) > 1) + [say((zh, en))] * (counts[employer] > 1))
        for pk, employer, name, zh, en in rows
    }


class KindChoice:
    """It is read once, and then serves any number of invitations."""

    def __init__(self, actor: Actor, *, retired_too: bool = False) -> None:
        self.actor = actor
        kinds = kinds_of(actor, Action.INVITE)
        self.kinds = kinds if retired_too else kinds.offered()
        self.employers = list(dict.fromkeys(kind.employer for kind in self.kinds))
        self._found: dict[tuple[str, str], HireKind] = {}

    @property
    def must_name_employer(self) -> bool:
        """A command takes the first. A person who has several is asked."""
        return len(self.employers) != 1 and (self.actor.id is not None or not self.employers)

    def employer(self, name: str = "") -> Employer:
        if not self.employers:
            raise NotOffered("employer", _("You have no company to invite to. Ask an administrator for one."))
        if not name and not self.must_name_employer:
            return self.employers[0]
        if found := _named(name, {employer: [employer.name] for employer in self.employers}):
            return found
        raise NotOffered("employer", _("Name one of these companies: %(known)s.") % {"known": _listed(self.employers)})

    def kind(self, employer: str = "", name: str = "") -> HireKind:
        """Without a name, the employer's first."""
        if (employer, name) not in self._found:
            self._found[employer, name] = self._kind(self.employer(employer), name)
        return self._found[employer, name]

    def _kind(self, employer: Employer, name: str) -> HireKind:
        kinds = [kind for kind in self.kinds if kind.employer == employer]
        if found := _named(name, {kind: [kind.zh, kind.en] for kind in kinds}) if name else kinds[0]:
            return found
        message = _("Name one of the kinds of hire that %(employer)s has: %(known)s.")
        raise NotOffered("kind", message % {"employer": employer, "known": _listed(kinds)})


def _named(name: str, names: Mapping[Named, Sequence[str]]) -> Named | None:
    """A code outranks a name, and a name that two share finds neither."""
    key = _key(name)
    found = (
        [each for each in names if each.code == name]
        or [each for each in names if _key(each.code) == key]
        or [each for each, own in names.items() if key and key in map(_key, own)]
    )
    return found[0] if len(found) == 1 else None


def _key(name: str) -> str:
    return "".join(fold(name).casefold().split())


def _listed(choices: Sequence[Employer | HireKind]) -> str:
    return _(", ").join(f"{choice.code} ({choice})" for choice in choices)
