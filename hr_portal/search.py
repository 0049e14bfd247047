"""Finding cases by name, invitation address or ID number, through indexes alone."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from onboarding.models import Case
from onboarding.services.duplicates import cases_with_id_number
from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.names import parse_name
from onboarding.taiwan.text import fold

# No index serves a match in the middle of a name, so only this many of the newest cases are searched that way.
RECENT = 1000
MOST_FOUND = 100


def recent_cases() -> QuerySet[Case]:
    newest = Case.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    return Case.objects.filter(pk__gt=newest - RECENT)


def cases_found(text: str, *, by_id_number: bool, everywhere: bool = False) -> list[int]:
    """The ids of the cases that match, newest first."""
    address, name = fold(text).lower(), _as_stored(text)
    within = Case.objects.all() if everywhere else recent_cases()
    searches = [
        within.filter(Q(name__icontains=name) | Q(email__icontains=address)).order_by("-pk"),
        Case.objects.annotate(address=Lower("email")).filter(_starts_with("address", address)),
        *(Case.objects.filter(_starts_with("name", spelling)) for spelling in {name, name.upper(), name.title()}),
    ]
    if by_id_number:
        searches.append(cases_with_id_number(text))
    found = {pk for search in searches for pk in search.values_list("pk", flat=True)[:MOST_FOUND]}
    return sorted(found, reverse=True)[:MOST_FOUND]


def is_private(text: str) -> bool:
    """Whether it may be an ID number or an address, which must stay out of URLs: proxies log those."""
    return any(character.isdigit() or character == "@" for character in fold(text))


def _as_stored(name: str) -> str:
    try:
        return parse_name(name)
    except InvalidValue:
        return name


def _starts_with(column: str, text: str) -> Q:
    """LIKE alone would not use the index."""
    return Q(**{f"{column}__range": (text, text + chr(0x10FFFF)), f"{column}__startswith": text})
