"""A prompt as a question in plain words, with what each answer would bring."""

from collections.abc import Iterable
from itertools import permutations

from game import Action, Ask, Card, Cause, Place, Prompt, Token, Verb, View
from game.cards.modifiers import sources
from game.places import ADJACENT, RESERVE_PLACES, STARTING_PLACES
from handlers.i18n.translator import Translator
from handlers.screens import words
from handlers.screens.layout import Extra, Spare
from handlers.screens.play.board import tokens_line
from handlers.table.scene import Scene

Lines = list[str | Extra]


def question_lines(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    """In HTML: what brings the question, the question, and then what the answers would do."""
    ask, *details = _window(t, scene, prompt) if prompt.window else _asked(t, scene, prompt)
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
    if card and prompt.kind is Ask.KEEP_PLACES:
        return words.fate_of_the_rest(t, card)
    if card and prompt.kind in (Ask.DISCARD, Ask.TAKE_BACK, Ask.MOVE_VISIT):
        return words.gloss(t, words.card_name(t, card), words.card_effect(t, card))
    return ""


def _asked(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    view, n = scene.view, prompt.left
    verbs = {option.verb for option in prompt.options}
    card = words.card_name(t, prompt.card) if prompt.card else ""
    effect = words.card_effect(t, prompt.card) if prompt.card else ""
    tokens = tokens_line(t, view.tokens)
    match prompt.kind:
        case Ask.EXPLORE:
            return _explore(t, view, prompt)
        case Ask.SECOND_CARD:
            return [
                t("Choose your second place."),
                _two_cards(t, prompt),
                *_offered(t, view, prompt, Verb.LAY),
            ]
        case Ask.LAID:
            return [t("Your choice is made."), t("You can change it until everyone is ready.")]
        case Ask.PREPARE:
            early = t("Play a card now, or keep it and go on.") if Verb.PLAY in verbs else ""
            return [
                t("Ready to hunt?"),
                words.sentences(t, early, t("You pick your spot once the Hunted have hidden.")),
            ]
        case Ask.PLACE_TOKEN:
            return _place_token(t, scene, prompt)
        case Ask.CONFIRM_TOKENS:
            return [
                t("Hunt here?"),
                tokens_line(t, view.draft or view.tokens),
                in_vain(t, scene),
                t("Nobody sees this until you confirm."),
            ]
        case Ask.RIVER:
            return [
                t("The tokens are down. Which place do you keep?"),
                tokens,
                t("The other card returns to your hand, unseen."),
                *_offered(t, view, prompt, Verb.KEEP),
            ]
        case Ask.WHICH_VISIT:
            return [
                t("Which of your two places comes first?"),
                tokens,
                *_offered(t, view, prompt, Verb.VISIT),
            ]
        case Ask.VISIT | Ask.BORROW_POWER:
            return _visit(t, scene, prompt)
        case Ask.SHELTER:
            drawn = [option.card for option in prompt.options if option.card]
            return [
                t("Which Survival card do you keep?"),
                *(card_line(t, c) for c in drawn if c not in view.cards),
            ]
        case Ask.SCREAM:
            last = (
                t("That is your last Will: losing it means a collapse, and 🌀+1.")
                if view.of(prompt.seat).will == 1
                else ""
            )
            return [t("Scream hits you: lose 1 Will, or discard 2 Place cards?"), last]
        case Ask.TOXIN:
            return [t("Toxin hits you: which Survival card do you lose?")]
        case Ask.TAKE_BACK:
            return [
                t.plural("Take back which discard?", "Take back {n} discards. Which one first?", n),
                *_offered(t, view, prompt, Verb.TAKE_BACK),
            ]
        case Ask.DISCARD:
            return [t.plural("Discard which Place card?", "Discard {n} Place cards. Which one first?", n)]
        case Ask.FORBIDDEN_ZONE:
            return [
                t("Forbidden Zone: which Place card do you discard?"),
                t("Everyone chooses in secret, and all are shown together."),
            ]
        case Ask.KEEP_PLACES:
            picked = (
                t("Safe so far: {places}", places=words.place_labels(t, prompt.picked))
                if prompt.picked
                else ""
            )
            return [
                t.plural("Choose one more card to keep safe.", "Choose {n} cards to keep safe.", n),
                picked,
            ]
        case Ask.NAME_HUNTED:
            return [t("{card}: whom do you name?", card=card), effect]
        case Ask.NAME_PLACE:
            return [t("Cataclysm: which place gives nothing this round?"), tokens]
        case Ask.FORCE_FIELD:
            return [
                t("Force Field: which two places do you close?"),
                t("Everyone sees it at once, and the Hunted choose again."),
            ]
        case Ask.SWAP:
            return [t("Vortex: where do you go instead?"), tokens, t("The card you laid is discarded.")]
        case Ask.MOVE_TOKEN:
            return [
                t("{card}: where does the token go?", card=card),
                tokens,
                t("Each button shows who would meet it there."),
                t("Those whose turn is over are safe.") if any(h.finished for h in view.hunted) else "",
            ]
        case Ask.MOVE_VISIT:
            return [
                t("Whom do you move, and where?"),
                t("They get that place's power, or meet its tokens."),
                tokens,
                *_movable(t, scene, prompt),
            ]
        case Ask.DOUBLE_BACK:
            return [t("Double Back: which card returns to your hand?")]
    return _window(t, scene, prompt)


def card_line(t: Translator, card: Card, mark: str = words.CARD) -> str:
    when = words.card_timing(t, card)
    if card.token:
        when = t("{when}; gives {token}", when=when, token=words.TOKEN_SYMBOLS[card.token])
    name = words.aside(t, f"{mark}<b>{words.card_name(t, card)}</b>", when)
    return words.gloss(t, name, words.card_effect(t, card))


def _window(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    view = scene.view
    if len(prompt.options) == 1:
        return [
            t("Nothing to play: tap Pass."),
            t("At strict pace you are asked anyway, so that waiting gives nothing away."),
        ]
    asks = {
        Ask.VORTEX_WINDOW: t("The tokens are down. Play Vortex?"),
        Ask.AFTER_VORTEX: t("A Hunted slipped away by Vortex. Answer with a card?"),
        Ask.REACTIONS: t("The cards are up. Play a card before the tokens strike?"),
        Ask.DRAWN_REACTION: t("Play the card you just drew?"),
        Ask.END_WINDOW: t("The round is ending. Play a card?"),
        Ask.VISIT: t("Your place offers nothing. Play a card to use another?"),
    }
    tokens = "" if prompt.kind is Ask.END_WINDOW else tokens_line(t, view.tokens)
    return [asks[prompt.kind], tokens, t("Pass to keep it for later.")]


def _explore(t: Translator, view: View, prompt: Prompt) -> Lines:
    verbs = {option.verb for option in prompt.options}
    if Verb.LAY in verbs:
        lines: Lines = [t("Where do you hide?")]
    else:
        lines = [t("You are short of Place cards, so get some back first.")]
    if prompt.left > 1:
        lines.append(_two_cards(t, prompt))
    if view.blocked:
        lines.append(t("⛔ Closed by Force Field: {places}", places=words.place_labels(t, view.blocked)))
    lines += _offered(t, view, prompt, Verb.LAY)
    if Verb.RESIST in verbs:
        lines.append(Extra(Spare.DETAIL, t("<i>Resist: 1 Will for 2 of your discards.</i>")))
    if Verb.GIVE_UP in verbs:
        lines.append(Extra(Spare.LATER, f"<i>{_giving_up(t, view, prompt.seat)}</i>"))
    return lines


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


def _place_token(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    view = scene.view
    assert prompt.token
    lines: Lines = [t("Where do you put the {token}?", token=words.token_label(t, prompt.token))]
    if prompt.token is Token.CREATURE:
        lines.append(
            Extra(Spare.FAMILIAR, t("Whoever is there loses 1 Will and the place's power, and 🌀 moves."))
        )
    elif prompt.token is Token.ARTEMIA:
        lines.append(t("Whoever is there discards a card and gets no power."))
    cards = [played.effect for played in view.played if played.effect.token is prompt.token]
    lines += [words.gloss(t, words.card_name(t, card), words.card_effect(t, card)) for card in cards]
    if view.draft and (placed := tokens_line(t, view.draft)):
        lines.append(t("So far: {tokens}", tokens=placed))
    lines.append(Extra(Spare.DETAIL, t("They could be at: {places}", places=_whereabouts(t, scene))))
    if any(option.verb is Verb.PLAY for option in prompt.options):
        lines.append(Extra(Spare.DETAIL, t("<i>To play a card, do it before you place a token.</i>")))
    return lines


def in_vain(t: Translator, scene: Scene) -> str:
    """A warning, as the planet's buttons offer every place alike."""
    hunted_at = (scene.view.draft or scene.view.tokens).creature
    # After Vortex the token is already down, and no warning can help.
    if scene.view.tokens.creature or _suspects(scene).keys() & set(hunted_at):
        return ""
    return t("⚠️ Nobody can have chosen {places}.", places=words.place_labels(t, hunted_at))


def _suspects(scene: Scene) -> dict[Place, str]:
    """The badges of those who may have laid each place, by all that the Creature has seen."""
    suspects: dict[Place, str] = {}
    for hunted in scene.view.hunted:
        for place in scene.view.possible_places(hunted.seat):
            suspects[place] = suspects.get(place, "") + words.BADGES[hunted.seat]
    return suspects


def _whereabouts(t: Translator, scene: Scene) -> str:
    view = scene.view
    named = []
    for place, badges in sorted(_suspects(scene).items()):
        label = words.place_label(t, place)
        if len(badges) < len(view.hunted):
            label += badges
        elif len(badges) > 1:
            label = words.aside(t, label, t("anyone"))
        named.append(label)
    return t.join(named)


def _visit(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    assert prompt.place
    view = scene.view
    here = words.place_label(t, prompt.place)
    powers = dict.fromkeys(option.power for option in prompt.options if option.power)
    if prompt.card:
        lines: Lines = [t("{card}: how do you use it?", card=words.card_name(t, prompt.card))]
    else:
        lines = [t("You reached {place}. What do you do?", place=here)]
    may_take_back = any(option.verb is Verb.TAKE_BACK for option in prompt.options)
    # Persecution leaves such a Lair only the plain taking back, which is not among the powers.
    lair_cut = (
        prompt.place is Place.LAIR and view.options.edition.rules.lair_takes_back_pile and may_take_back
    )
    if not powers:
        lines.append(_no_power(t, view, prompt.place))
    lines += [Extra(Spare.LAST, words.gloss(t, _route(t, prompt, p), _power(t, view, p))) for p in powers]
    lines += _effects(t, view, (option.place for option in prompt.options if option.power is Place.ROVER))
    if Place.ROVER in (powers or [prompt.place]):
        lines.append(Extra(Spare.LAST, _reserve(t, view)))
    if Place.ARTEFACT in powers and view.options.edition.rules.artefact_moves:
        lines.append(_within_reach(t, view, prompt.seat))
    lines.append(_replacing(t, scene, prompt))
    if lair_cut or set(powers) & {Place.LAIR, Place.JUNGLE, Place.SWAMP}:
        limits = sources(view.played, lambda modifiers: modifiers.one_card_back)
        lines += [words.gloss(t, words.card_name(t, card), words.card_effect(t, card)) for card in limits]
    if may_take_back:
        lines.append(
            t("Or ↩ take back one discard instead.")
            if powers
            else t("You can still ↩ take back one discard.")
        )
    return lines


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


def _reserve(t: Translator, view: View) -> str:
    counts = " ".join(f"{words.place_number(p)}×{view.reserve.count(p)}" for p in RESERVE_PLACES)
    return t("Left in the reserve: {counts}", counts=counts)


def _within_reach(t: Translator, view: View, seat: int) -> str:
    """Whom the Artefact could move. Earlier seats will have finished, even for one who chooses ahead."""
    later = "".join(words.BADGES[h.seat] for h in view.hunted if h.seat > seat and not h.finished)
    if later:
        return t("The Artefact can move you or {who}.", who=later)
    return t("⚠️ The Artefact can move only you: nobody's turn comes after yours.")


def _replacing(t: Translator, scene: Scene, prompt: Prompt) -> str:
    """A warning, as only one of the River and the `rulebook` Artefact can wait for the next round."""
    if scene.view.options.edition.rules.artefact_moves:
        return ""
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


def _movable(t: Translator, scene: Scene, prompt: Prompt) -> Lines:
    seats = dict.fromkeys(option.target for option in prompt.options if option.target)
    stands = {seat: words.place_labels(t, (v.place for v in scene.view.of(seat).visits)) for seat in seats}
    return [Extra(Spare.DETAIL, f"{words.who(t, scene, seat)} 📍{where}") for seat, where in stands.items()]


def _offered(t: Translator, view: View, prompt: Prompt, verb: Verb) -> Lines:
    return _effects(t, view, (option.place for option in prompt.options if option.verb is verb))


def _effects(t: Translator, view: View, places: Iterable[Place | None]) -> Lines:
    lines: Lines = []
    for place in sorted(set(filter(None, places))):
        gist = words.place_gist(t, place, view.options.edition)
        if place is Place.BEACH and view.marker:
            gist = t("🚀+1, as 📡 is there")
        line = words.gloss(t, words.place_label(t, place), gist)
        lines.append(Extra(Spare.FAMILIAR if place in STARTING_PLACES else Spare.DETAIL, line))
    return lines
