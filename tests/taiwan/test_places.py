import pytest

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.places import CITIES, districts, parse_address, parse_city, parse_district, parse_postal_code
from tests.taiwan.cases import refused_for, stored_as


def test_every_city_and_district_is_listed():
    assert len(CITIES) == 22
    assert sum(len(districts(city)) for city in CITIES) == 368
    assert districts("新竹市") == {"東區": "300", "北區": "300", "香山區": "300"}
    assert districts("東京都") == {}


@pytest.mark.parametrize("city", CITIES)
def test_everything_listed_reads_back(city):
    assert parse_city(city) == parse_city(CITIES[city]) == city
    for district, code in districts(city).items():
        assert parse_district(district) == parse_district(city + district) == district
        assert parse_postal_code(code) == code


@stored_as(
    {
        "臺北市": ["台北市", "台北", " 臺 北 市 ", "北市", "taipei", "TAIPEI CITY", "Taipei City, Taiwan (R.O.C.)"],
        "新北市": ["臺北縣", "台北縣", "新北", "New Taipei", "Taipei County"],
        "桃園市": ["桃園縣", "臺灣省桃園縣"],
        "臺中市": ["台中縣", "台中"],
        "高雄市": ["高雄縣", "\u2fbc雄市"],
        "新竹縣": ["竹縣", "Hsin-chu County"],
        "臺東縣": ["台東", "台东县"],
        "連江縣": ["馬祖", "福建省連江縣"],
    }
)
def test_a_city_is_stored_by_its_present_name(typed, stored):
    assert parse_city(typed) == stored


@refused_for(
    {"Both a city and a county": ["新竹", "嘉義", "Chiayi"], "no city": ["台灣", "Tokyo", "板橋", "台北市大安區", ""]}
)
def test_an_unclear_city_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_city(typed)


@stored_as(
    {
        "板橋區": ["板橋", "板橋市", "台北縣板橋市", "Banqiao", "Banqiao Dist."],
        "大安區": ["大安", "大安鄉", "台北市 大安區", "Da’an District"],
        "臺東市": ["台東市"],
        "霧臺鄉": ["霧台"],
        "員林市": ["員林鎮"],
        "桃園區": ["桃園市"],
        "東勢區": ["東勢鎮", "臺中市東勢", "Dongshi District"],
        "東勢鄉": ["東勢鄉"],
        "大同鄉": ["Datong Township"],
        "那瑪夏區": ["三民鄉"],
        "新市區": ["新市", "新市鄉"],
        "平鎮區": ["平鎮", "平鎮市"],
        "中西區": ["West Central District"],
        "恆春鎮": ["恒春鎮"],
        "蘆洲區": ["蘆州"],
    }
)
def test_a_district_is_stored_by_its_present_name(typed, stored):
    assert parse_district(typed) == stored


@refused_for(
    {
        "Several": ["東勢", "信義", "大同", "Taoyuan District", "Dongshi Township"],
        "no district": ["天母", "臺北市", "臺北市板橋區", "礁溪區", ""],
    }
)
def test_an_unclear_district_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_district(typed)


@stored_as(
    {
        "100": ["100", "１００", "(100)", "〒100"],
        "10058": ["10058", "100-58"],
        "100001": ["100-001", "100 001"],
        "300": ["300"],
        "817": ["817"],
    }
)
def test_a_postal_code_is_stored_as_digits(typed, stored):
    assert parse_postal_code(typed) == stored


@refused_for({"3, 5 or 6": ["10", "1000", "1000011", "1OO", "100.0", ""], "starts with these": ["999", "000", "10158"]})
def test_a_wrong_postal_code_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_postal_code(typed)


@stored_as(
    {
        "臺中市西屯區範例路100號5樓之2": ["台中市西屯區範例路１００號５樓之２"],
        "（100）臺北市 範例路1-1號5F，後棟": ["（１００）台北市\n範例路１－１號５Ｆ，後棟"],
        "台灣臺東縣臺東市範例街1號": ["台灣台東縣台東市範例街1號"],
        "雲林縣臺西鄉台西路1號": ["雲林縣台西鄉台西路1號"],
    }
)
def test_an_address_gets_plain_digits_and_official_place_names(typed, stored):
    assert parse_address(typed) == stored


@pytest.mark.parametrize(
    "address",
    [
        "新北市汐止區新台五路一段0號",
        "連江縣南竿鄉範例村12-1號",
        "台中路1號",
        "範例路1號（台北市政府對面）",
        "12 Đường Ví Dụ, Hà Nội",
    ],
)
def test_the_rest_of_an_address_is_kept(address):
    assert parse_address(address) == address


@refused_for({"no address": ["-", "100", ""], "masked": ["範例路******"]})
def test_what_is_no_address_is_refused(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_address(typed)
