"""What a computer Hunted tells the table about the card that it has laid."""

from collections.abc import Sequence
from random import Random

from game.ai.chance import draw
from game.ai.decisions.style import Style
from game.ai.forecasts.payoffs import payoffs_of
from game.ai.memory import Claim
from game.ai.values.judge import Judge
from game.places import Place
from game.views import View


def claim_place(view: View, style: Style, rng: Random, claims: Sequence[Claim] = ()) -> Place | None:
    """The truth, or else any place that the Hunted could be at.

    The Creature's best guesses are nearly level, so even a little truth helps it. A bluff is therefore drawn
    evenly, and the truth is told mostly with the River's two cards, which can step around the Creature.
    """
    if not view.seat or not view.laid or view.tokens.creature:
        return None
    explorer = payoffs_of(Judge(view, style.values(view.options), claims)).explorers[view.seat - 1]
    # A lone Hunted has no teammate whom the truth could help.
    honest = (rng.random() < style.honesty or explorer.has_river) and len(view.hunted) > 1
    return view.laid[0] if honest else draw(explorer.places, [1.0] * len(explorer.places), rng)
