"""The comparisons behind the form's flags. Each is true when HR should take a look."""

from typing import Any

from onboarding.taiwan import banks, ids, names, places

POST_OFFICE_ACCOUNT_DIGITS = 14


def sex_differs_from_id(gender: str, id_number: str) -> bool:
    return ids.id_sex(id_number) not in (None, gender)


def is_old_arc_number(id_number: str) -> bool:
    return ids.id_kind(id_number) == ids.IdKind.OLD_ARC


def postal_code_is_elsewhere(postal_code: str, city: str, district: str) -> bool:
    return not postal_code.startswith(places.districts(city).get(district, ""))


def contact_has_own_phone(contacts: list[dict[str, Any]], mobile: str) -> bool:
    return any(contact.get("phone") == mobile for contact in contacts)


def bank_is_unlisted(code: str) -> bool:
    return code not in banks.BANKS


def is_no_post_office_account(account: str, code: str) -> bool:
    return code == banks.POST_OFFICE and len(account) != POST_OFFICE_ACCOUNT_DIGITS


def holder_is_someone_else(holder: str, *own_names: str | None) -> bool:
    return not any(names.same_name(holder, name) for name in own_names if name)
