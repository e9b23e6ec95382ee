"""Reads the time zones and the hours that people type."""

import difflib
import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator, within

# Names that people use and that the database lacks. It also has a few, such as EST, that never
# change to summer time, which is not what anyone who types them means.
_OTHER_NAMES = {
    "Asia/Taipei": within("other names of a time zone", "Taiwan, Kaohsiung"),
    "Asia/Shanghai": within("other names of a time zone", "China, Beijing, Shenzhen, Guangzhou"),
    "Asia/Hong_Kong": within("other names of a time zone", "HKT"),
    "Asia/Macau": within("other names of a time zone", "Macao"),
    "Asia/Singapore": within("other names of a time zone", "SGT"),
    "Asia/Kuala_Lumpur": within("other names of a time zone", "Malaysia"),
    "Asia/Tokyo": within("other names of a time zone", "Japan, JST"),
    "Asia/Kolkata": within("other names of a time zone", "India, Delhi, Mumbai"),
    "Australia/Sydney": within("other names of a time zone", "AEST, AEDT"),
    "Europe/London": within("other names of a time zone", "UK, Britain"),
    "Europe/Berlin": within("other names of a time zone", "Germany, CET, CEST"),
    "America/New_York": within("other names of a time zone", "Eastern, EST, EDT, Boston"),
    "America/Los_Angeles": within("other names of a time zone", "Pacific, PST, PDT, San Francisco, Seattle"),
}
_AMBIGUOUS = {"cst": ["Asia/Shanghai", "America/Chicago"], "ist": ["Asia/Kolkata", "Europe/Dublin"]}
_AREAS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?(00|30|45)|\.(0|5|75))?")
_NOON = 12 * 60
_FRACTIONS = {"5": "30", "75": "45"}
# In Chinese the part of the day comes before the hour. Each is given by the hour at which it can begin,
# and lasts for 12: so 晚上1點 is 01:00, and 半夜11點 is 23:00.
_PARTS_OF_DAY = {
    **dict.fromkeys(("凌晨", "清晨", "早晨", "早上", "上午", "明早", "早"), 0),
    "中午": 6,
    **dict.fromkeys(("下午", "傍晚"), 12),
    **dict.fromkeys(("晚上", "晚間", "晚间", "今晚", "晚"), 17),
    **dict.fromkeys(("夜裡", "夜里", "深夜", "半夜", "午夜"), 19),
}
_DIGITS = dict(zip("零〇一二兩两三四五六七八九", "0012223456789", strict=True))
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SPELLINGS = {
    r"^(?:from|between|從|从)|o['’]?clock|隔天|隔日|第二天|次日|明天|每天|[鐘钟整]|\.$": "",
    r"([ap])\.m\.?": r"\1m",
    r"in the morning": "am",
    r"in the (?:evening|afternoon)": "pm",
    r"(?:12 ?)?midnight|(?:午夜|半夜)(?= ?(?:[-~到至]|$))": "0:00",
    r"(?:12 ?)?(?:noon|midday)|中午(?= ?(?:[-~到至]|$))": "12:00",
}
_TIME = (
    rf"(?:({'|'.join(_PARTS_OF_DAY)}) ?)?"
    r"(\d\d?)(?:[:.h點点時时]?(\d\d)分?| ?[點点](半)| ?[h點点時时])?(?: ?(am|pm))?"
)
_HOURS = re.compile(rf"{_TIME} ?(?:[-~,到至 ]|to|until|till?|and) ?{_TIME}")
_DASHES = str.maketrans("‐–—−〜", "-----")


def zone_named(text: str) -> str | None:
    """The zone that a city, a database name or an offset from UTC stands for."""
    if offset := _OFFSET.fullmatch(_clean(text).replace(" ", "")):
        hours, minutes = int(offset[2]), offset[3] or _FRACTIONS.get(offset[4], "00")
        return f"UTC{offset[1]}{hours:02}:{minutes}" if hours <= 14 else None
    # Only the sign tells Etc/GMT+8 from Etc/GMT-8, and folding would drop it.
    signed = (zone for zone in _database() if zone.startswith("Etc/") and zone.casefold() == _clean(text))
    return next(signed, None) or _zones().get(_fold(text))


def zones_like(text: str) -> list[str]:
    """Up to three zones whose names are spelled like the text, or begin with it."""
    folded, zones = _fold(text), _zones()
    if folded in _AMBIGUOUS:
        return _AMBIGUOUS[folded]
    names = [name for name in zones if len(folded) > 2 and name.startswith(folded)]
    names += difflib.get_close_matches(folded, zones, n=6, cutoff=0.7 if folded.isascii() else 0.5)
    return list(dict.fromkeys(zones[name] for name in names))[:3]


def hours_in(text: str) -> tuple[int, int] | None:
    """The minutes after midnight at which a span such as "23-8" or "11pm to 7:30am" begins and ends."""
    text = _clean(text)
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    found = _HOURS.fullmatch(" ".join(_in_digits(text).split()))
    if found is None:
        return None
    begins, ends = _minute(*found.groups()[:5]), _minute(*found.groups()[5:])
    if begins is None or ends is None or begins == ends:
        return None
    # In "11-7am" the start has no part of the day of its own, and the evening is the one that makes sense.
    is_bare = not (found[1] or found[5]) and (found[6] or found[10])
    return (
        (begins + _NOON, ends)
        if is_bare and begins < _NOON < (ends - begins) % (2 * _NOON)
        else (begins, ends)
    )


def means_off(text: str) -> bool:
    words = within("what people type to turn something off", "off, none, no, cancel, stop")
    return _fold(text) in {_fold(word) for t in map(Translator, LANGUAGES) for word in t(words).split(",")}


def _in_digits(text: str) -> str:
    """With "eleven" and 十一 written as 11."""
    for number, word in enumerate(_NUMBER_WORDS, 1):
        text = re.sub(rf"\b{word}\b", str(number), text)
    text = text.translate(str.maketrans(_DIGITS))
    return re.sub(r"(\d?)十(\d?)", lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)


def _minute(
    part: str | None, hour: str, minute: str | None, half: str | None, suffix: str | None
) -> int | None:
    hours, minutes = int(hour), 30 if half else int(minute or 0)
    if hours > (12 if suffix else 24) or minutes > 59:
        return None
    if suffix or (part and hours <= 12):
        earliest = _PARTS_OF_DAY[part] if part else 12 * (suffix == "pm")
        hours = earliest + (hours - earliest) % 12
    return hours % 24 * 60 + minutes


def _clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:60]).casefold().translate(_DASHES).split())


def _fold(text: str) -> str:
    """Without case, spacing, punctuation or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", _clean(text))))


@cache
def _database() -> list[str]:
    """The names of the IANA database, without the files beside it that name no place."""
    return sorted(available_timezones() - {"localtime", "posixrules", "Factory"})


@cache
def _zones() -> dict[str, str]:
    names = {zone: zone for zone in _database() if not re.search(r"GMT[+-]?\d", zone)}
    names |= {zone.rpartition("/")[2]: zone for zone in _database() if zone.split("/")[0] in _AREAS}
    names |= {"UTC": "UTC", "GMT": "UTC", "GMT0": "UTC"}
    for t in map(Translator, LANGUAGES):
        names |= {name.strip(): z for z, others in _OTHER_NAMES.items() for name in t(others).split(",")}
    return {_fold(name): zone for name, zone in names.items()}
