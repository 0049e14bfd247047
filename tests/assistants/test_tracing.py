import pytest

from onboarding.assistants.agents.tracing import is_traceable

TEXT = """到職日：2027-01-04
尚未取得工作許可，薪資帳戶已開立。體檢可能延後。
缺少：學歷證明、識別證照片
The budget is 1,500 dollars. Ana pays Ben; Chen hasn't signed. If it rains we stop. Has Dora left?"""


@pytest.mark.parametrize(
    "claim",
    [
        "到職日：2027-01-04",
        "到職日為 2027 年 1 月 4 日。",
        "尚未取得工作許可",
        "薪資帳戶已開立，未取得工作許可",
        "缺少識別證照片",
        "Budget: １,５００ dollars.",
        "Chen has not signed. Ana pays Ben.",
    ],
)
def test_a_claim_that_repeats_the_text_is_traced(claim):
    assert is_traceable(claim, TEXT)


@pytest.mark.parametrize(
    "claim",
    [
        "到職日：2027-04-01",
        "到職日：2027-01-04，已完成體檢",
        "取得工作許可",
        "工作許可已開立",
        "薪資帳戶未開立",
        "體檢延後",
        "學歷證明",
        "The budget is 500 dollars",
        "Ben pays Ana",
        "Chen has signed",
        "We stop",
        "Dora left",
        "……",
    ],
)
def test_a_claim_that_changes_or_adds_anything_is_not(claim):
    assert not is_traceable(claim, TEXT)
