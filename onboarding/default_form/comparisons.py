"""The comparisons behind the form's flags. Each is true when HR should take a look."""

from typing import Any

from onboarding.taiwan import banks, ids, names, places

POST_OFFICE_ACCOUNT_DIGITS = 14
ANCESTORS = ("parent", "grandparent", "great_grandparent")
DESCENDANTS = ("child", "grandchild")


def sex_differs_from_id(gender: str, id_number: str) -> bool:
    return ids.id_sex(id_number) not in (None, gender)


def is_old_arc_number(id_number: str) -> bool:
    return ids.id_kind(id_number) == ids.IdKind.OLD_ARC


def postal_code_is_elsewhere(postal_code: str, city: str, district: str) -> bool:
    return not postal_code.startswith(places.districts(city).get(district, ""))


def contact_has_own_phone(contacts: list[dict[str, Any]], mobile: str) -> bool:
    return any(contact.get("phone") == mobile for contact in contacts)


def any_dependant_for_nhi(dependants: list[dict[str, Any]]) -> bool:
    return any("nhi" in dependant.get("use", ()) for dependant in dependants)


def id_number_is_repeated(dependants: list[dict[str, Any]], own: str | None) -> bool:
    numbers = [number for number in (own, *(dependant.get("id_number") for dependant in dependants)) if number]
    return len(set(numbers)) < len(numbers)


def generations_are_reversed(dependants: list[dict[str, Any]], birthday: str) -> bool:
    return any(
        dependant.get("relation") in (DESCENDANTS if dependant["birthday"] < birthday else ANCESTORS)
        for dependant in dependants
        if "birthday" in dependant
    )


def bank_is_unlisted(code: str) -> bool:
    return code not in banks.BANKS


def is_no_post_office_account(account: str, code: str) -> bool:
    return code == banks.POST_OFFICE and len(account) != POST_OFFICE_ACCOUNT_DIGITS


def holder_is_someone_else(holder: str, *own_names: str | None) -> bool:
    return not any(names.same_name(holder, name) for name in own_names if name)
