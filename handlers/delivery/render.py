"""Turns one version of a game into the screens of its messages."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

import game
from handlers.delivery import alerts, credits, hands
from handlers.delivery.record import ENDING, LOBBY, PODIUM, Delivery, Gist, current_board
from handlers.delivery.show import MOST_TRIES, digest
from handlers.logs import log_bug
from handlers.messages import Screen
from handlers.screens.lobby import lobby, match
from handlers.screens.play import board, panel, photo, private_panel, solo_panel
from handlers.screens.story import ending
from handlers.table.model import Table
from handlers.table.scene import Scene
from handlers.table.summary import summary_of
from handlers.table.turns.unattended import Credits
from handlers.table.viewing import scene_for, scene_under_board


class Rendered(NamedTuple):
    screen: Screen
    gist: Gist


class Renderer:
    """Renders each screen once, however often delivery plans."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._cache: dict[object, Rendered] = {}

    @cached_property
    def public(self) -> Scene:
        return scene_for(self.table, None)

    def board(self, number: int, delivery: Delivery, now: float, *, as_photo: bool) -> Rendered:
        """The lobby, a round's board, the ending or a podium. It is text if there is no picture for it."""
        table = self.table
        # In a private chat the board is the player's own panel.
        viewer = table.seat_of(table.people[0][0]) if table.room.private and table.state else None
        if viewer is not None and table.live and number == current_board(table):
            extra = credits.extra_time(delivery, table, now)
            screen, gist = self.panel(viewer, extra, private=True, as_photo=as_photo)
            return Rendered(screen, replace(gist, revealed=self._is_revealed(number)))
        extra = credits.extra_time(delivery, table, None)
        unreachable = tuple(seat for seat in range(len(table.seats)) if _lacks_hand(delivery, table, seat))
        throttled = delivery.throttled and table.settings.panels == "group"

        def render(as_photo: bool) -> Rendered:
            if number == LOBBY:
                return _rendered(lobby.lobby(summary_of(table), bot_is_full=delivery.share.is_full))
            if number == PODIUM:
                return _rendered(match.podium(summary_of(table), as_photo=as_photo))
            if number == ENDING and table.stage != "over":
                return _rendered(lobby.stopped(summary_of(table)))
            if number == ENDING:
                return _rendered((ending.photo if as_photo else ending.ending)(self.public))
            revealed = self._is_revealed(number)
            if number != current_board(table):
                scene = self.public if viewer is None else scene_for(table, viewer)
                told = (photo.finished_round if as_photo else board.finished_round)(scene, number)
                return _rendered(told, revealed=revealed)
            scene = scene_for(table, None, extra) if extra else self.public
            scene = scene.in_chat(unreachable=unreachable, throttled=throttled)
            progress = (scene.view.waiting, scene.deadline, unreachable, throttled)
            screen = (photo.board if as_photo else board.board)(scene)
            notices = (scene.claims, scene.notes, scene.settings, unreachable, throttled)
            return Rendered(screen, Gist(digest(_asked(scene)), digest(progress), revealed, digest(notices)))

        return self._once(
            ("board", number, unreachable, throttled, delivery.share.is_full, *extra.items()),
            render,
            as_photo,
        )

    def panel(
        self, seat: int, extra: Credits, *, private: bool, as_photo: bool = False, board_url: str = ""
    ) -> Rendered:
        def render(as_photo: bool) -> Rendered:
            scene = (scene_for if private else scene_under_board)(self.table, seat, extra).in_chat(
                board_url=board_url
            )
            if not self.table.live:
                screen = private_panel.closed(scene, private=private)
            elif as_photo:
                screen = solo_panel.solo_photo(scene)
            else:
                screen = private_panel.private_panel(scene) if private else panel.panel(scene)
            return Rendered(screen, hands.gist_of(scene, under_board=self.table.live and not private))

        own = (item for item in extra.items() if item[0][0] == seat)
        return self._once(("panel", seat, private, board_url, *own), render, as_photo)

    def _is_revealed(self, number: int) -> bool:
        journal = reversed(self.table.begun().journal)
        return any(event.round == number and event.kind is game.Happened.REVEALED for event in journal)

    def _once(self, key: object, render: Callable[[bool], Rendered], as_photo: bool) -> Rendered:
        if (key, as_photo) not in self._cache:
            try:
                self._cache[key, as_photo] = render(as_photo)
            except Exception as error:
                if not as_photo:
                    raise
                log_bug(error)
                self._cache[key, as_photo] = render(False)
        return self._cache[key, as_photo]


def _lacks_hand(delivery: Delivery, table: Table, seat: int) -> bool:
    """Whether the player's hand cannot be delivered. A failing alert could show who is asked in a window."""
    player = table.players[seat]
    shown = delivery.panels.get(player.user or 0)
    if shown is None or player.presence != "here":
        return False
    keeps_failing = not shown.message and shown.failures >= MOST_TRIES and not alerts.is_due(delivery, seat)
    return bool(shown.refused_at) or keeps_failing


def _rendered(screen: Screen, revealed: bool = False) -> Rendered:
    return Rendered(screen, Gist(digest(""), digest(""), revealed))


def _asked(scene: Scene) -> str:
    """What the board asks. It changes with each question or played card, not with whom it waits for."""
    view = scene.view
    if view.window:
        asked: object = len(view.journal)
    else:
        asked = view.waiting if view.phase is game.Phase.HUNTING else ()
    paused = scene.pause and scene.pause.expires
    return f"{view.exploration} {view.phase.value} {view.window} {asked} {len(view.played)} {paused}"
