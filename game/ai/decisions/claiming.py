"""What a computer Hunted tells the table about the card that it has laid."""

from collections.abc import Sequence
from random import Random

from game.ai.chance import draw
from game.ai.decisions.style import Style
from game.ai.memory import Claim
from game.ai.values.judge import Judge
from game.places import Place
from game.views import View


def claim_place(view: View, style: Style, rng: Random, claims: Sequence[Claim] = ()) -> Place | None:
    """The truth, or else a bluff drawn from the chances by which the card itself was chosen.

    Such a bluff is as likely a place as the real one, so a listener cannot tell the two apart.
    """
    if not view.seat or not view.laid or view.tokens.creature:
        return None
    forecast = style.forecast(Judge(view, style.values(view.options), claims))
    places = forecast.payoffs.explorers[view.seat - 1].places
    # A lone Hunted has no teammate whom the truth could help.
    honest = rng.random() < style.honesty and len(view.hunted) > 1
    return view.laid[0] if honest else draw(places, forecast.hunted[view.seat - 1], rng)
