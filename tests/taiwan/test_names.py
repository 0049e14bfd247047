import pytest

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.names import RareCharacter, parse_name, same_name
from tests.taiwan.cases import refused_for, stored_as


@pytest.mark.parametrize(
    "name",
    [
        "王小美",
        "李台生",
        "林𡘙明",
        "陳𪚥",
        "佐々木花子",
        "王\ufa19明",
        "葛\U000e0100小美",
        "王\U00031350",
        "尤命‧測試",
        "Pasʉya 'Avai Tiaki'ana",
        "Ka^so Ti:ɨṟ",
        "O’Example",
        "MARIA DE LOS ANGELES EXAMPLE-SANTOS JR.",
        "EXAMPLE, MARIA",
        "Ravi A/L Contoh",
        "王小美 Mei Wang",
        "Sukarti",
        "김 예시",
        "สมชาย ตัวอย่าง",
        "सीता उदाहरण",
        "ジョン・サンプル",
    ],
)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    assert parse_name(name) == name


@stored_as(
    {
        "王明": ["王\u3000明", " 王  明 ", "王\u200b明"],
        "王大明": ["王\u2f24明", "王 大 明"],
        "林長青": ["林\u2ed1\u2ed8"],
        "尤命‧測試": [f"尤命{dot}測試" for dot in ("·", "•", "・", "．", ".", "˙", "﹒", " · ")],
        "Nguyễn Thị Thử": ["Nguye\u0302\u0303n Thi\u0323 Thu\u031b\u0309"],
        "Mei-Ling WANG": ["Ｍｅｉ－Ｌｉｎｇ\u3000ＷＡＮＧ", "Mei–Ling\tWANG"],
        "王\ufa19明 Amé": ["王\ufa19明 Ame\u0301"],
    }
)
def test_a_name_is_mended(typed, stored):
    assert parse_name(typed) == stored


@refused_for(
    {
        "Zhuyin": ["王小ㄇㄟˇ", "王小美ˇ", "王ㄧ明", "王小美˙"],
        "masked": ["王*明", "王○明", "王〇〇", "王O明", "王＊＊"],
        "number or a symbol": ["A100000010", "王小美 0912-000-333", "王小美😀", "王小美、林大明", "<b>Mei</b>", "=1+1"],
        "no name": ["\u3000", "...", "-", "123", "ʼ", "ー", "\ufe74"],
    }
)
def test_a_damaged_name_is_refused(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_name(typed)


@refused_for(
    {
        "custom-made": ["王\ue000明", "王\U000f1234明"],
        "was lost": ["王?明", "王？明", "王\ufffd明", "王□明", "王⿱方土"],
    }
)
def test_a_character_that_cannot_be_typed_has_its_own_error(typed, cause):
    with pytest.raises(RareCharacter, match=cause):
        parse_name(typed)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("王小美", "王 小美"),
        ("尤命‧測試", "尤命測試"),
        ("王\ufa19明", "王\u795e明"),
        ("葛\U000e0100明", "葛明"),
        ("Nguyễn Văn Đức", "NGUYEN VAN DUC"),
        ("WANG, HSIAO-MEI", "Hsiaomei Wang"),
        ("Van Thu Nguyen", "THU VAN NGUYEN"),
        ("Pasʉya 'Avai", "PASUYA AVAI"),
        ("Maria Example Jr.", "ＭＡＲＩＡ ＥＸＡＭＰＬＥ ＪＲ"),
        ("Su-An Bo Li", "Li Bo Suan"),
    ],
)
def test_two_spellings_of_one_name_are_the_same(a, b):
    assert same_name(a, b)
    assert same_name(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("王小美", "王美小"),
        ("王小美", "小美 王"),
        ("王小美", "王小妹"),
        ("Maria Example", "Mario Example"),
        ("Maria Example", "Maria"),
        ("Amy", "May"),
        ("", ""),
    ],
)
def test_different_names_are_not(a, b):
    assert not same_name(a, b)
