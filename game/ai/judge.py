"""What one decision is made from."""

from collections.abc import Sequence
from functools import cached_property

from game.ai.memory import Memory, recall
from game.ai.model.network import Model
from game.claims import Claim
from game.views import View


class Judge:
    """One seat's view and the table's claims, with the model that weighs them."""

    def __init__(self, view: View, model: Model, claims: Sequence[Claim] = ()) -> None:
        self.view, self.model, self.claims = view, model, claims

    @cached_property
    def memory(self) -> Memory:
        return recall(self.view.options, self.view.journal)
