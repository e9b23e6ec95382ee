"""The rules as pages to browse: one message, edited in place."""

from msgspec.structs import replace

from game import ADJACENT, HUNT_CARDS, PLACES, SURVIVAL_CARDS, Card, Place
from handlers.i18n.translator import Translator
from handlers.messages import Button, Keyboard, Screen, escape
from handlers.screens import taps, words
from handlers.screens.buttons import back_button, button
from handlers.screens.layout import rows
from handlers.screens.manual import lookup
from handlers.screens.manual.pages import EDITION_NOTES, NOTES, PROSE, TITLES, prose
from handlers.table.people.names import display_name

_PLACES = {place.name.lower(): place for place in PLACES}
_CARDS = {card.value: card for card in Card}
_DECKS = {"hunt": HUNT_CARDS, "survival": SURVIVAL_CARDS}


def page(tap: taps.Manual) -> Screen:
    """A page on which the editions differ says which one it follows."""
    t = Translator(tap.language)
    screen = _entry(t, tap)
    other = _entry(t, replace(tap, edition="rulebook" if tap.edition == "voyage" else "voyage"))
    title, _, body = screen.text.partition("\n")
    if body != other.text.partition("\n")[2]:
        screen = replace(screen, text=f"{title} · {words.edition_name(t, tap.edition)}\n{body}")
    return _with_way_back(t, tap, screen)


def _with_way_back(t: Translator, tap: taps.Manual, screen: Screen) -> Screen:
    return replace(screen, keyboard=(*screen.keyboard, (back_button(t, tap.game),))) if tap.game else screen


def _entry(t: Translator, tap: taps.Manual) -> Screen:
    name = tap.page
    if name in _DECKS:
        cards = rows([_to(t, tap, card.value) for card in _DECKS[name]])
        return _page(t, tap, prose(t, name, tap.edition), (*cards, *_onward(t, tap)))
    if name in PROSE:
        return _page(t, tap, prose(t, name, tap.edition), _onward(t, tap))
    if name == "places":
        return _places(t, tap)
    if name in _PLACES:
        return _place(t, tap, _PLACES[name])
    if name in _CARDS:
        return _card(t, tap, _CARDS[name])
    return _contents(t, tap)


def look_up(query: str, home: taps.Manual) -> Screen:
    """The entry that `query` names; failing that, the contents with a suggestion or an apology."""
    t = Translator(home.language)
    if not query.strip():
        return page(home)
    if found := lookup.exact(query):
        return page(replace(home, page=found))
    # As harmless as a player's name: short, and with no command or mention to tap.
    shown = escape(display_name(query))
    if near := lookup.nearest(query):
        text = t(
            "There is no entry “{query}”. Did you mean <b>{title}</b>?", query=shown, title=_title(t, near)
        )
        return _with_way_back(t, home, Screen(text, ((_to(t, home, near), _home(t, home)),)))
    text = t(
        "Sorry, there is no entry “{query}”. Try a place, its number or a card, or browse below.", query=shown
    )
    return Screen(text, page(home).keyboard)


def _contents(t: Translator, tap: taps.Manual) -> Screen:
    text = t(
        "📖 <b>Not Alone</b> · {edition}\n"
        "\n"
        "The Hunted each pick a place in secret. The Creature guesses where. Can they hold out until "
        "Rescue arrives?\n"
        "\n"
        "Pick a page, or look something up: <code>/manual jungle</code>",
        edition=words.edition_name(t, tap.edition),
    )
    buttons = [_to(t, tap, name) for name in TITLES]
    return Screen(text, tuple(tuple(buttons[start : start + 2]) for start in range(0, len(buttons), 2)))


def _places(t: Translator, tap: taps.Manual) -> Screen:
    names = {place: f"<b>{words.place_label(t, place)}</b>" for place in PLACES}
    lines = [words.gloss(t, names[place], words.place_effect(t, place, tap.edition)) for place in PLACES]
    adjacent = t("<i>Adjacent places touch side by side or one above the other, as these buttons do.</i>")
    buttons = tuple(
        button(words.tile_label(t, place), replace(tap, page=name)) for name, place in _PLACES.items()
    )
    return _page(t, tap, ["\n".join(lines), adjacent], (buttons[:5], buttons[5:], *_onward(t, tap)))


def _place(t: Translator, tap: taps.Manual, place: Place) -> Screen:
    adjacent = t("Adjacent: {places}", places=words.place_labels(t, ADJACENT[place]))
    owned = (
        t("Every Hunted starts with this card.")
        if place <= Place.ROVER
        else t("This card is gained at the Rover.")
    )
    paragraphs = [words.place_effect(t, place, tap.edition), _note(t, tap), f"{owned}\n{adjacent}"]
    return _page(t, tap, paragraphs, ((_to(t, tap, "places"), _home(t, tap)),))


def _card(t: Translator, tap: taps.Manual, card: Card) -> Screen:
    deck = "hunt" if card in HUNT_CARDS else "survival"
    facts = [t("When: {timing}", timing=words.card_timing(t, card))]
    if card.token:
        facts.append(t("Gives the Creature the {token}.", token=words.token_label(t, card.token)))
    paragraphs = [words.card_effect(t, card), _note(t, tap), "\n".join(facts)]
    return _page(t, tap, paragraphs, ((_to(t, tap, deck), _home(t, tap)),))


def _note(t: Translator, tap: taps.Manual) -> str:
    notes = NOTES.get(tap.page), EDITION_NOTES.get((tap.edition, tap.page))
    return words.sentences(t, *(t(note) for note in notes if note))


def _page(t: Translator, tap: taps.Manual, paragraphs: list[str], keyboard: Keyboard) -> Screen:
    return Screen("\n\n".join([f"📖 <b>{_title(t, tap.page)}</b>", *filter(None, paragraphs)]), keyboard)


def _title(t: Translator, name: str) -> str:
    if name in _PLACES:
        return words.place_label(t, _PLACES[name])
    return words.card_name(t, _CARDS[name]) if name in _CARDS else t(TITLES[name])


def _to(t: Translator, tap: taps.Manual, name: str) -> Button:
    return button(_title(t, name), replace(tap, page=name))


def _home(t: Translator, tap: taps.Manual) -> Button:
    return button(t("📖 Contents"), replace(tap, page=""))


def _onward(t: Translator, tap: taps.Manual) -> Keyboard:
    chapters = list(TITLES)
    following = chapters[chapters.index(tap.page) + 1 :][:1]
    return (
        (_home(t, tap), *(button(f"{_title(t, name)} ›", replace(tap, page=name)) for name in following)),
    )
