"""The columns of a list of hires, and the many headings that HR gives them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from hr_portal.imports.limits import Unreadable
from hr_portal.spreadsheets import column_letter
from onboarding.schema.wording import Labelled
from onboarding.services.invitations import REQUIRED
from onboarding.taiwan.text import fold

LONGEST_HEADING = 80


@dataclass(frozen=True)
class Column(Labelled):
    # An attribute of Invitation.
    name: str
    zh: str
    en: str
    example: str
    # Other headings, as `_key` leaves them.
    synonyms: str
    # Headings that count only when no column has a better one.
    fallbacks: str = ""

    @property
    def required(self) -> bool:
        return self.name in REQUIRED


# fmt: off
COLUMNS = [
    Column("name", "姓名", "Name", "王小美",
           "中文姓名 員工姓名 新人姓名 新進人員姓名 全名 fullname employeename hirename",
           "名字 新進人員 員工 chinesename employee"),
    Column("email", "電子郵件", "Email", "mei.wang@example.com",
           "電子信箱 電子郵件信箱 電子郵件地址 電子郵箱 電郵 信箱 郵件 郵箱 聯絡信箱 個人信箱 個人電子郵件 "
           "個人電子信箱 個人email 私人信箱 email信箱 mail emailaddress personalemail"),
    Column("start_date", "到職日", "Start date", "116/1/4",
           "到職日期 報到日 報到日期 預計到職日 預定到職日 預計到職日期 預計報到日 入職日 入職日期 就職日 "
           "startingdate hiredate joindate joiningdate onboarddate onboardingdate dateofjoining firstday",
           "到職 起聘日 start"),
    Column("department", "部門", "Department", "產品部",
           "部門名稱 部門別 所屬部門 任職部門 dept departmentname",
           "單位 所屬單位 任職單位 team division"),
    Column("title", "職稱", "Job title", "專員", "職務名稱 jobtitle", "職務 職位 position"),
    Column("mobile", "手機", "Mobile", "0912000333",
           "手機號碼 行動電話 行動電話號碼 手機電話 聯絡手機 mobilephone mobilenumber mobileno cell cellphone",
           "電話 聯絡電話 連絡電話 phone phonenumber tel"),
    Column("terms", "聘用條件", "Terms", "月薪：新臺幣 52,000 元", "聘僱條件 委任條件 letterterms"),
    Column("language", "通知語言", "Language", "中文 / English", "", "語言"),
]
# fmt: on

_BRACKETED = re.compile(r"[(\[【].*?[)\]】]", re.DOTALL)
_SCRIPT_RUN = re.compile(r"[\x00-\x7f]+|[^\x00-\x7f]+")


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading).casefold())


_CERTAIN = {_key(word): c for c in COLUMNS for word in (c.name, c.zh, c.en, *c.synonyms.split())}
_POSSIBLE = {word: column for column in COLUMNS for word in column.fallbacks.split()} | _CERTAIN


def recognise(heading: str) -> tuple[Column, bool] | None:
    """The column, and whether the heading can mean nothing else."""
    if not heading or len(heading) > LONGEST_HEADING:
        return None
    if column := _CERTAIN.get(_key(heading)):
        return column, True
    # Such as 到職日(民國), or 姓名 / Name.
    bare = _key(_BRACKETED.sub("", fold(heading)))
    meant = {_POSSIBLE.get(part) for part in ([bare] if bare in _POSSIBLE else _SCRIPT_RUN.findall(bare))}
    return (column, False) if len(meant) == 1 and (column := meant.pop()) else None


def lacking(cells: Sequence[str]) -> list[Column]:
    """The required columns that these cells do not name. With none, the cells are the headings."""
    named = {found[0] for found in map(recognise, cells) if found}
    return [column for column in COLUMNS if column.required and column not in named]


def positions(headings: Sequence[str]) -> dict[str, int]:
    """Where each column stands, by its name."""
    candidates: dict[Column, dict[bool, list[int]]] = {}
    for position, found in enumerate(map(recognise, headings)):
        if found:
            candidates.setdefault(found[0], {}).setdefault(found[1], []).append(position)
    chosen = {}
    for column, by_certainty in candidates.items():
        best = by_certainty[max(by_certainty)]
        if len(best) > 1:
            message = _("Columns %(first)s and %(second)s could both be “%(label)s”. Remove or rename one of them.")
            first, second = map(column_letter, best[:2])
            raise Unreadable(message % {"first": first, "second": second, "label": column.label})
        chosen[column.name] = best[0]
    return chosen


def quotable(heading: str) -> str:
    """Without what would upset a terminal, a page or the database."""
    return "".join(character if character.isprintable() else " " for character in heading[:LONGEST_HEADING])
