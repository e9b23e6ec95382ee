"""Which of a question's options wait behind the hand's More button."""

from msgspec.structs import replace

from game import Action, Ask, Place, Prompt, Verb
from handlers.table.scene import Scene, is_aiming


def folded(scene: Scene) -> Scene:
    """The scene with only the options that a player would weigh, unless they have asked for all of them."""
    prompt = scene.prompt
    if prompt is None or scene.opened.unfolded:
        return scene
    kept = (option for option in prompt.options if not is_folded(scene, option))
    return replace(scene, prompt=replace(prompt, options=tuple(kept)))


def without_planet(scene: Scene) -> Scene:
    """The scene of a Creature about to aim, without the ten places that the board above its hand has."""
    prompt = scene.prompt
    if prompt is None or scene.view.draft or not is_aiming(scene.view):
        return scene
    cards = tuple(option for option in prompt.options if option.verb is not Verb.PLACE)
    return replace(scene, prompt=replace(prompt, options=cards))


def is_left_to_board(prompt: Prompt) -> bool:
    """Whether it is what `without_planet` leaves of the Creature's question."""
    return prompt.kind is Ask.PLACE_TOKEN and all(option.verb is not Verb.PLACE for option in prompt.options)


def is_folded(scene: Scene, action: Action) -> bool:
    prompt = scene.prompt
    if prompt is None or scene.opened.unfolded or action == scene.opened.doubted:
        return False
    if action.verb is Verb.GIVE_UP:
        return "give_up" not in scene.lessons and any(one.verb is Verb.LAY for one in prompt.options)
    is_visit = prompt.kind in (Ask.VISIT, Ask.BORROW_POWER) and not prompt.window
    return is_visit and any(_is_plainly_better(other, action) for other in prompt.options)


def _is_plainly_better(one: Action, other: Action) -> bool:
    """Whether `one` brings all that `other` does and more, at no cost."""
    if other.verb is Verb.PASS:
        # These powers cost a card, or bind the player to two places in the next round.
        is_free = one.verb is Verb.POWER and one.power not in (Place.ARTEFACT, Place.RIVER)
        return is_free or one.verb is Verb.TAKE_BACK
    if other.verb is not Verb.TAKE_BACK or one.verb is not Verb.POWER:
        return False
    return one.power is Place.LAIR or (one.power in (Place.JUNGLE, Place.SWAMP) and one.place is not None)
