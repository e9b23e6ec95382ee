"""A prompt as a question in plain words, with what each answer would bring."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from game import CREATURE, Action, Ask, Card, Cause, Happened, Phase, Place, Prompt, Token, Verb, View
from game.cards.modifiers import sources
from game.places import ADJACENT, RESERVE_PLACES, STARTING_PLACES
from handlers.i18n.translator import Translator, later
from handlers.screens import words
from handlers.screens.layout import Lines, Section
from handlers.screens.play.board import tokens_line
from handlers.screens.play.folding import is_left_to_board
from handlers.table.scene import Scene

_CHOICES_OF_PLACE = (Ask.SECOND_CARD, Ask.RIVER, Ask.WHICH_VISIT, Ask.TAKE_BACK)
"""The questions that end with what each place on offer does."""
_WINDOWS = {
    Ask.VORTEX_WINDOW: later("The tokens are down. Play Vortex?"),
    Ask.AFTER_VORTEX: later("A Hunted slipped away by Vortex. Answer with a card?"),
    Ask.REACTIONS: later("The cards are up. Play a card before the tokens strike?"),
    Ask.DRAWN_REACTION: later("Play the card you just drew?"),
    Ask.END_WINDOW: later("The round is ending. Play a card?"),
    Ask.VISIT: later("Your place offers nothing. Play a card to use another?"),
}


def question_lines(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    """In HTML: what brings the question, the question, and then what the answers would do."""
    ask, *details = _window(t, scene, prompt) if prompt.window else _asked(t, scene, prompt)
    if prompt.kind in _CHOICES_OF_PLACE:
        details += _effects(t, scene, (option.place for option in prompt.options if not option.undoes))
    return [_cause(t, prompt), f"<b>{ask}</b>", *details]


def doubt_lines(t: Translator, scene: Scene, action: Action) -> Lines:
    """In HTML: whether the player means a costly move, and what it costs."""
    if action.card:
        return [t("<b>Play {card}?</b>", card=words.card_name(t, action.card)), card_line(t, action.card)]
    if action.verb is Verb.RESIST:
        return [t("<b>Resist?</b>"), t("<i>Resist: 1 Will for 2 of your discards.</i>")]
    if action.verb is Verb.LOSE_WILL:
        return [t("<b>Lose 1 Will?</b>")]
    left = scene.view.assimilation_left - 1
    cost = t("Assimilation 🌀 moves 1, which leaves {n} to go.", n=left) if left else ""
    return [t("<b>Really Give Up?</b>"), cost, _giving_up(t, scene.view, action.seat)]


def _cause(t: Translator, prompt: Prompt) -> str:
    card = prompt.card
    if prompt.kind is Ask.DISCARD and prompt.cause is Cause.ARTEMIA:
        return t("The Artemia token 🪐 costs you a card.")
    if prompt.kind is Ask.TAKE_BACK and prompt.cause is Cause.RESIST:
        return t("You Resisted, for 1 Will.")
    if prompt.kind is Ask.KEEP_PLACES and card is Card.PHOBIA:
        return t("Phobia: the Creature sees the rest of your hand.")
    if prompt.kind is Ask.KEEP_PLACES:
        return t("Ascendancy: the rest of your hand is discarded.")
    if card and prompt.kind in (Ask.DISCARD, Ask.TAKE_BACK, Ask.MOVE_VISIT):
        return words.card_gloss(t, card)
    return ""


def _asked(t: Translator, scene: Scene, prompt: Prompt) -> Iterator[str | Section]:
    """The question, and then its details."""
    view, n = scene.view, prompt.left
    card, tokens = words.card_name(t, prompt.card), Section("tokens", tokens_line(t, view.tokens))
    match prompt.kind:
        case Ask.EXPLORE:
            yield from _explore(t, scene, prompt)
        case Ask.SECOND_CARD:
            yield t("Choose your second place.")
            yield Section("powers" if scene.lessons else "asides", _two_cards(t, prompt))
        case Ask.LAID:
            yield t("Your choice is made.")
            yield t("You can change it until everyone is ready.")
        case Ask.PREPARE:
            yield t("Ready to hunt?")
            early = t("Play a card now, or keep it and go on.") if _offers(prompt, Verb.PLAY) else ""
            later_on = t("You pick your spot once the Hunted have hidden.")
            yield Section("asides", words.sentences(t, early, later_on))
        case Ask.PLACE_TOKEN:
            yield from _place_token(t, scene, prompt)
        case Ask.CONFIRM_TOKENS:
            yield t("Hunt here?")
            yield tokens_line(t, view.draft or view.tokens)
            yield in_vain(t, scene)
            yield t("Nobody sees this until you confirm.")
        case Ask.RIVER:
            yield t("The tokens are down. Which place do you keep?")
            yield tokens
            yield t("The other card returns to your hand, unseen.")
        case Ask.WHICH_VISIT:
            yield t("Which of your two places comes first?")
            yield tokens
        case Ask.VISIT | Ask.BORROW_POWER:
            yield from _visit(t, scene, prompt)
        case Ask.SHELTER:
            yield t("Which Survival card do you keep?")
            yield from (card_line(t, option.card) for option in prompt.options if option.card)
        case Ask.SCREAM:
            yield t("Scream hits you: lose 1 Will, or discard 2 Place cards?")
            if view.of(prompt.seat).will == 1:
                yield t("That is your last Will: losing it means a collapse, and 🌀+1.")
        case Ask.TOXIN:
            yield t("Toxin hits you: which Survival card do you lose?")
        case Ask.TAKE_BACK:
            yield t.plural("Take back which discard?", "Take back {n} discards. Which one first?", n)
        case Ask.DISCARD:
            yield t.plural("Discard which Place card?", "Discard {n} Place cards. Which one first?", n)
        case Ask.FORBIDDEN_ZONE:
            yield t("Forbidden Zone: which Place card do you discard?")
            yield t("Everyone chooses in secret, and all are shown together.")
        case Ask.KEEP_PLACES:
            yield t.plural("Choose one more card to keep safe.", "Choose {n} cards to keep safe.", n)
            if prompt.picked:
                yield t("Safe so far: {places}", places=words.place_labels(t, prompt.picked))
        case Ask.NAME_HUNTED if prompt.card:
            yield t("{card}: whom do you name?", card=card)
            yield words.card_effect(t, prompt.card)
        case Ask.NAME_PLACE:
            yield t("Cataclysm: which place gives nothing this round?")
            yield tokens
        case Ask.FORCE_FIELD:
            yield t("Force Field: which two places do you close?")
            yield Section("reminders", t("Everyone sees it at once, and the Hunted choose again."))
        case Ask.SWAP:
            yield t("Vortex: where do you go instead?")
            yield tokens
            yield t("The card you laid is discarded.")
        case Ask.MOVE_TOKEN:
            yield t("{card}: where does the token go?", card=card)
            yield tokens
            yield t("Each button shows who would meet it there.")
            if any(hunted.finished for hunted in view.hunted):
                yield t("Those whose turn is over are safe.")
        case Ask.MOVE_VISIT:
            yield t("Whom do you move, and where?")
            yield Section("reminders", t("They get that place's power, or meet its tokens."))
            yield tokens
            for seat in dict.fromkeys(option.target for option in prompt.options if option.target):
                where = words.place_labels(t, (visit.place for visit in view.of(seat).visits))
                yield Section("whereabouts", f"{words.who(t, scene, seat)} 📍{where}")
            yield from _effects(t, scene, {option.place for option in prompt.options} - _familiar(scene))
        case Ask.DOUBLE_BACK:
            yield t("Double Back: which card returns to your hand?")


def _offers(prompt: Prompt, verb: Verb) -> bool:
    return any(option.verb is verb for option in prompt.options)


def card_line(t: Translator, card: Card, mark: str = words.CARD, *, is_due: bool = False) -> str:
    """A card that `is_due` can be played now, so it need not say when."""
    name, token = (
        f"{mark}<b>{words.card_name(t, card)}</b>",
        words.TOKEN_SYMBOLS[card.token] if card.token else "",
    )
    when = words.card_timing(t, card)
    if token:
        when = f"+{token}" if is_due else t("{when}; gives {token}", when=when, token=token)
    return words.gloss(
        t, name if is_due and not token else words.aside(t, name, when), words.card_effect(t, card)
    )


def _window(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    view = scene.view
    if not _offers(prompt, Verb.PLAY):
        return [
            t("Nothing to play: tap Pass."),
            Section(
                "asides", t("You are asked whichever card you hold, so that waiting gives nothing away.")
            ),
        ]
    tokens = Section("tokens", "" if prompt.kind is Ask.END_WINDOW else tokens_line(t, view.tokens))
    if _offers(prompt, Verb.PASS):
        return [t(_WINDOWS[prompt.kind]), tokens, Section("asides", t("Pass to keep it for later."))]
    return [t(_WINDOWS[prompt.kind]), tokens, t("You have a few seconds, unless you tap <b>Wait for me</b>.")]


def _explore(t: Translator, scene: Scene, prompt: Prompt) -> Iterator[str | Section]:
    view = scene.view
    if _offers(prompt, Verb.LAY):
        yield t("Where do you hide?")
    else:
        yield t("You are short of Place cards, so get some back first.")
    if prompt.left > 1:
        yield _two_cards(t, prompt)
    if view.blocked:
        yield t("⛔ Closed by Force Field: {places}", places=words.place_labels(t, view.blocked))
    yield from _effects(t, scene, (option.place for option in prompt.options))
    if _offers(prompt, Verb.RESIST):
        yield Section("resist", t("<i>Resist: 1 Will for 2 of your discards.</i>"))
    if _offers(prompt, Verb.GIVE_UP):
        yield Section("give_up", f"<i>{_giving_up(t, view, prompt.seat)}</i>")


def _giving_up(t: Translator, view: View, seat: int) -> str:
    if view.assimilation_left == 1:
        return t("Give Up: the Creature wins at once.")
    text = t("Give Up: full Will and hand again.")
    gained = [place for place in view.of(seat).owned if place not in STARTING_PLACES]
    if gained and view.options.edition.rules.collapse_loses_places:
        return words.sentences(t, text, t("You lose {places}.", places=words.place_numbers(gained)))
    return text


def _two_cards(t: Translator, prompt: Prompt) -> str:
    if prompt.power is Place.ARTEFACT:
        return t("The Artefact: you lay two cards and visit both.")
    return t("The River: lay two cards, and keep one after seeing the tokens.")


def _place_token(t: Translator, scene: Scene, prompt: Prompt) -> Iterator[str | Section]:
    assert prompt.token
    view = scene.view
    on_board = is_left_to_board(prompt)
    given = {Token.ARTEMIA if view.artemia_free else None, *(one.effect.token for one in view.played)}
    tokens = [one for one in Token if one is Token.CREATURE or one in given] if on_board else [prompt.token]
    if on_board:
        symbols = "".join(words.TOKEN_SYMBOLS[token] for token in tokens)
        yield t("Put {tokens} on the board, then Hunt!", tokens=symbols)
    else:
        yield t("Where do you put the {token}?", token=words.token_label(t, prompt.token))
    if prompt.token is Token.CREATURE:
        yield Section("known_rules", t("Whoever is there loses 1 Will and the place's power, and 🌀 moves."))
    elif prompt.token is Token.ARTEMIA:
        yield t("Whoever is there discards a card and gets no power.")
    yield from (words.card_gloss(t, one.effect) for one in view.played if one.effect.token in tokens)
    if view.draft:
        yield t("So far: {tokens}", tokens=tokens_line(t, view.draft))
    possible = {place for hunted in view.hunted for place in view.possible_places(hunted.seat)}
    guessing = {"hunt", "read_discards"} & set(scene.lessons)
    unmet = _owned(view) - _familiar(scene) if prompt.token is Token.CREATURE else set()
    if (guessing or unmet >= possible) and unmet <= possible and len(view.hunted) == 1:
        # One list says both where the prey could be and what draws it there.
        yield t("They could be at:")
    else:
        where = t("They could be at: {places}", places=_whereabouts(t, view))
        yield Section("powers" if guessing else "whereabouts", where)
    yield from _effects(t, scene, unmet | possible if guessing else unmet, needed=True)
    if _offers(prompt, Verb.PLAY) and not on_board:
        yield Section("card_order", t("<i>To play a card, do it before you place a token.</i>"))


def in_vain(t: Translator, scene: Scene) -> str:
    """A warning, as the planet's buttons offer every place alike."""
    view = scene.view
    hunted_at = (view.draft or view.tokens).creature
    # After Vortex the token is already down, and no warning can help.
    if view.tokens.creature or any(set(hunted_at) & set(view.possible_places(h.seat)) for h in view.hunted):
        return ""
    return t("⚠️ Nobody can have chosen {places}.", places=words.place_labels(t, hunted_at))


def _whereabouts(t: Translator, view: View) -> str:
    """Each place that may have been laid, with the badges of those who may have laid it."""
    possible = {hunted.seat: view.possible_places(hunted.seat) for hunted in view.hunted}
    named = []
    for place in sorted(set().union(*possible.values())):
        label, seats = words.place_label(t, place), [seat for seat in possible if place in possible[seat]]
        if len(seats) < len(possible):
            label += words.badges(seats)
        elif len(seats) > 1:
            label = words.aside(t, label, t("anyone"))
        named.append(label)
    return t.join(named)


def _visit(t: Translator, scene: Scene, prompt: Prompt) -> Iterator[str | Section]:
    assert prompt.place
    view, rules = scene.view, scene.view.options.edition.rules
    powers = dict.fromkeys(option.power for option in prompt.options if option.power)
    if prompt.card:
        yield t("{card}: how do you use it?", card=words.card_name(t, prompt.card))
    else:
        yield t("You reached {place}. What do you do?", place=words.place_label(t, prompt.place))
    if not powers:
        yield _no_power(t, view, prompt.place)
    for power in powers:
        whole = words.gloss(t, route := _route(t, prompt, power), _power(t, view, power))
        gist = words.gloss(t, route, words.place_gist(t, power, view.options.edition))
        if power is prompt.place is Place.ROVER and not (prompt.card or scene.lessons):
            yield Section("reminders", gist)  # The list of places below says as much.
            continue
        # The Beach's gist does not say which of its two uses this is.
        yield Section("whole_powers", whole, (whole if power is Place.BEACH or scene.lessons else gist,))
    yield from _effects(t, scene, (option.place for option in prompt.options if option.power is Place.ROVER))
    if Place.ROVER in (powers or [prompt.place]):
        counts = " ".join(f"{words.place_number(p)}×{view.reserve.count(p)}" for p in RESERVE_PLACES)
        yield Section("reserve", t("Left in the reserve: {counts}", counts=counts))
    if not rules.artefact_moves:
        yield _replacing(t, scene, prompt)
    elif Place.ARTEFACT in powers:
        yield _within_reach(t, view, prompt.seat)
    may_take_back = _offers(prompt, Verb.TAKE_BACK)
    # Persecution leaves such a Lair only the plain taking back, which is not among the powers.
    lair_cut = prompt.place is Place.LAIR and rules.lair_takes_back_pile and may_take_back
    if lair_cut or set(powers) & {Place.LAIR, Place.JUNGLE, Place.SWAMP}:
        limits = sources(view.played, lambda modifiers: modifiers.one_card_back)
        yield from (words.card_gloss(t, card) for card in limits)
    if may_take_back and powers:
        yield Section("powers" if scene.lessons else "reminders", t("Or ↩ take back one discard instead."))
    elif may_take_back:
        yield t("You can still ↩ take back one discard.")


def _route(t: Translator, prompt: Prompt, power: Place) -> str:
    """A power's place, after the card and the Lair through which it is copied, if it is."""
    assert prompt.place
    steps = [words.card_name(t, prompt.card)] if prompt.card else []
    if prompt.card is Card.GATE:
        through_lair = power not in ADJACENT[prompt.place]
    else:
        through_lair = prompt.card is None and power is not prompt.place
    if through_lair:
        steps.append(words.place_label(t, Place.LAIR))
    return " → ".join([*steps, words.place_label(t, power)])


def _within_reach(t: Translator, view: View, seat: int) -> str:
    """Whom the Artefact could move. Earlier seats will have finished, even for one who chooses ahead."""
    if others := words.badges(h.seat for h in view.hunted if h.seat > seat and not h.finished):
        return t("The Artefact can move you or {who}.", who=others)
    return t("⚠️ The Artefact can move only you: nobody's turn comes after yours.")


def _replacing(t: Translator, scene: Scene, prompt: Prompt) -> str:
    """A warning, as only one of the River and the `rulebook` Artefact can wait for the next round."""
    used = {scene.view.of(prompt.seat).pending, *(action.power for action in scene.draft)}
    offered = {option.power for option in prompt.options}
    for old, new in permutations((Place.RIVER, Place.ARTEFACT)):
        if old in used and new in offered:
            return t(
                "⚠️ Using {new} cancels the {old} you have for next round.",
                new=words.place_label(t, new),
                old=words.place_label(t, old),
            )
    return ""


def _power(t: Translator, view: View, power: Place) -> str:
    if power is Place.BEACH and view.marker:
        return t("Take the Marker 📡 off, and Rescue moves 1.")
    if power is Place.BEACH:
        return t("Put the Marker 📡 on. Using the Beach again then moves Rescue.")
    return words.place_effect(t, power, view.options.edition)


def _no_power(t: Translator, view: View, place: Place) -> str:
    if place in view.used:
        return t("Its power has been used this round.")
    effect = words.place_effect(t, place, view.options.edition)
    return t("Its power can do nothing for you now: {effect}", effect=effect)


def _owned(view: View) -> set[Place]:
    """The Place cards of the reader, or for the Creature those of any Hunted."""
    return {place for one in view.hunted if view.seat in (CREATURE, one.seat) for place in one.owned}


def _familiar(scene: Scene) -> set[Place]:
    """The places whose powers an earlier hand has shown to the reader."""
    view = scene.view
    choosing = view.phase is (Phase.HUNTING if view.seat == CREATURE else Phase.EXPLORATION)
    if choosing and view.round <= scene.seats[view.seat or CREATURE].first_round:
        return set()
    # The Creature first has to weigh a new place in the hunt after it was gained.
    since = view.round - choosing
    gains = (e for e in view.journal if e.kind is Happened.PLACE_GAINED and e.round >= since)
    return _owned(view) - {gain.place for gain in gains if view.seat == CREATURE}


def _effects(
    t: Translator, scene: Scene, places: Iterable[Place | None], *, needed: bool = False
) -> Iterator[Section]:
    """What each place does. That may go for want of room only if the reader has met it before."""
    view, familiar = scene.view, set() if needed else _familiar(scene)
    for place in sorted(set(filter(None, places))):
        gist = words.place_gist(t, place, view.options.edition)
        if place is Place.BEACH and view.marker:
            gist = t("🚀+1, as 📡 is there")
        name = "known_rules" if place in STARTING_PLACES else "new_places"
        yield Section(
            name if place in familiar else "powers", words.gloss(t, words.place_label(t, place), gist)
        )
