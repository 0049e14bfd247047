"""Up to 100,000 invented people, no two alike, each known by a number."""

SURNAMES = "陳林黃張李王吳劉蔡楊"
GIVEN = (
    "家宜志明淑芬雅婷怡君俊傑建宏美玲冠宇佳穎承恩詩涵柏翰欣妤宗憲惠如彥廷思瑜文雄麗華信豪郁雯哲瑋靜慧育誠"
    "佩珊國榮秀英士銘筱萱品睿子晴永昌月琴政達依蓉正忠素貞凱智玉蘭偉成心潔振興曉薇嘉慶庭安維倫若寧世賢德仁"
)
DEPARTMENTS = ("製造部", "研發部", "業務部", "客服部", "製造部", "財務部", "資訊部")


def name(number: int) -> str:
    # A prime factor scatters the names, so that their order is not that of the cases.
    rest, surname = divmod(number * 7919 % 100_000, len(SURNAMES))
    return SURNAMES[surname] + "".join(GIVEN[index] for index in divmod(rest, len(GIVEN)))


def email(number: int) -> str:
    return f"hire{number * 7919 % 100_000:05}@example.com"


def department(number: int) -> str:
    return DEPARTMENTS[number % len(DEPARTMENTS)]
