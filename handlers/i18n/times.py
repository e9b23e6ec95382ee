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
_FRACTIONS = {"5": "30", "75": "45"}
# In Chinese the part of the day comes before the hour.
_PARTS_OF_DAY = {"am": "早上|上午|凌晨|清晨|半夜", "pm": "晚上|下午|傍晚|中午"}
_TIME = r"(\d\d?)(?:[:.h點点時时]?(\d\d)分?|[點点](半)|[h點点時时])?(am|pm)?"
_HOURS = re.compile(rf"(?:from)? ?{_TIME} ?(?:[-~,到至 ]|to|until) ?{_TIME}")
_DASHES = str.maketrans("‐–—−〜", "-----")


def zone_named(text: str) -> str | None:
    """The zone that a city, a database name or an offset from UTC stands for."""
    if offset := _OFFSET.fullmatch(_clean(text).replace(" ", "")):
        hours, minutes = int(offset[2]), offset[3] or _FRACTIONS.get(offset[4], "00")
        return f"UTC{offset[1]}{hours:02}:{minutes}" if hours <= 14 else None
    return _zones().get(_fold(text))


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
    text = re.sub(r"晚上 ?(?=12)", "半夜", _clean(text))
    for suffix, words in _PARTS_OF_DAY.items():
        text = re.sub(rf"(?:{words}) ?({_TIME})", rf"\1{suffix}", text)
    found = _HOURS.fullmatch(re.sub(r" (?=[ap]m)", "", text))
    if found is None:
        return None
    begins, ends = _minute(*found.groups()[:4]), _minute(*found.groups()[4:])
    return None if begins is None or ends is None or begins == ends else (begins, ends)


def means_off(text: str) -> bool:
    words = within("what people type to turn something off", "off, none, no")
    return _fold(text) in {_fold(word) for t in map(Translator, LANGUAGES) for word in t(words).split(",")}


def _minute(hour: str, minute: str | None, half: str | None, suffix: str | None) -> int | None:
    hours, minutes = int(hour), 30 if half else int(minute or 0)
    if hours > (12 if suffix else 24) or minutes > 59:
        return None
    hours = hours % 12 + 12 * (suffix == "pm") if suffix else hours % 24
    return hours * 60 + minutes


def _clean(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:60]).casefold().translate(_DASHES).split())


def _fold(text: str) -> str:
    """Without case, spacing, punctuation or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", _clean(text))))


@cache
def _zones() -> dict[str, str]:
    known = sorted(zone for zone in available_timezones() if zone.split("/")[0] in _AREAS)
    names = {"UTC": "UTC", "GMT": "UTC"} | {name: z for z in known for name in (z, z.rpartition("/")[2])}
    for t in map(Translator, LANGUAGES):
        names |= {name: zone for zone, others in _OTHER_NAMES.items() for name in t(others).split(",")}
    return {_fold(name): zone for name, zone in names.items()}
