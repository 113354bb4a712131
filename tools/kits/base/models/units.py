"""Units that mean the same to everyone, however they are spelt."""

import unicodedata
from decimal import Decimal

# A measure, the size in it, and its spellings. E-invoices use UN/ECE's codes.
MEASURES = [
    ("count", "1", "pc pcs piece pieces ea each unit units nos 개 c62 h87 nar pce"),
    ("count", "12", "dozen dozens doz dz dzn 다스"),
    ("mass", "0.001", "g gram grams grm 그램"),
    ("mass", "1", "kg kgs kilo kilos kilogram kilograms kgm 킬로 키로 킬로그램"),
    ("mass", "0.45359237", "lb lbs pound pounds lbr 파운드"),
    ("mass", "1000", "t mt m/t ton tons tonne tonnes metricton metrictons tne 톤"),
    ("length", "1", "m meter meters metre metres mtr 미터"),
    ("length", "1000", "km kmt"),
    ("volume", "0.001", "ml mlt"),
    ("volume", "1", "l liter liters litre litres ltr 리터"),
    ("box", "1", "box boxes bx xbx 박스 상자"),
    ("carton", "1", "carton cartons ctn ctns ct xct 카톤"),
    ("pallet", "1", "pallet pallets plt xpx 팔레트"),
    ("roll", "1", "roll rolls ro xro 롤"),
    ("set", "1", "set sets 세트"),
    ("sheet", "1", "sheet sheets 장 매"),
]
SPELLINGS = {
    spelling: (measure, Decimal(size))
    for measure, size, spellings in MEASURES
    for spelling in spellings.split()
}


def key_of(word: str) -> str:
    """Case and spacing aside. Punctuation stays: 1.5 mm is not 15 mm."""
    return "".join(unicodedata.normalize("NFKC", word).casefold().split())


def measure_of(unit: str) -> tuple[str, Decimal]:
    key = key_of(unit).removesuffix(".")
    return SPELLINGS.get(key, (key, Decimal(1)))


def are_alike(one: str, other: str) -> bool:
    return measure_of(one) == measure_of(other)
