"""Turns one version of a game into the screens of its messages, each with digests to compare."""

import zlib
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

import game
from handlers.delivery.record import LAST_PAGE, LOBBY_PAGE, Delivery
from handlers.delivery.slots import current_page
from handlers.logs import log_bug
from handlers.messages import Screen
from handlers.screens.lobby import lobby, replies
from handlers.screens.play import board, panel, photo
from handlers.screens.story import ending
from handlers.table.model import Table
from handlers.table.scene import Scene, question
from handlers.table.summary import summary_of
from handlers.table.turns.unattended import Credits
from handlers.table.viewing import scene_for


class Rendered(NamedTuple):
    screen: Screen
    digest: int
    cue: int = 0
    """A digest of what the screen asks people to do."""
    progress: int = 0
    """A digest of whom a board waits for, and until when."""


class Renderer:
    """Renders each screen once, however often delivery plans."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._cache: dict[object, Rendered] = {}

    @cached_property
    def public(self) -> Scene:
        return scene_for(self.table, None)

    def page(self, page: int, delivery: Delivery, now: float, *, as_photo: bool) -> Rendered:
        """The lobby, a round's board or the ending. It is text if there is no picture for it."""
        table = self.table
        if page == current_page(table) and table.room.private and table.stage == "playing":
            return self.panel(table.people[0][0], delivery.extra_time(now), private=True, as_photo=as_photo)
        holds = delivery.extra_time(None)
        lost = [user for user, slot in delivery.panels.items() if slot.unreachable]
        unreachable = tuple(n for n, p in enumerate(table.players) if p.user in lost and p.presence == "here")
        throttled = delivery.throttled and table.settings.panels == "group"

        def render(as_photo: bool) -> Rendered:
            if page == LOBBY_PAGE:
                return _rendered(lobby.lobby(summary_of(table)))
            if page == LAST_PAGE and table.stage != "over":
                return _rendered(lobby.stopped(summary_of(table)))
            if page == LAST_PAGE:
                return _rendered((ending.photo if as_photo else ending.ending)(self.public))
            if page != current_page(table):
                viewer = table.seat_of(table.people[0][0]) if table.room.private else None
                scene = self.public if viewer is None else scene_for(table, viewer)
                return _rendered((photo.finished_round if as_photo else board.finished_round)(scene, page))
            scene = scene_for(table, None, holds) if holds else self.public
            scene = replace(scene, unreachable=unreachable, throttled=throttled)
            progress = (scene.view.waiting, scene.deadline, unreachable, throttled)
            return _rendered((photo.board if as_photo else board.board)(scene), _cue(scene), progress)

        return self._once(("page", page, unreachable, throttled, *holds.items()), render, as_photo)

    def panel(
        self, user: int, holds: Credits, *, private: bool, as_photo: bool = False, board_url: str = ""
    ) -> Rendered:
        seat = self.table.seat_of(user)

        def render(as_photo: bool) -> Rendered:
            scene = replace(scene_for(self.table, seat, holds), board_url=board_url)
            if not self.table.live:
                screen = replies.closed_panel(scene.language)
            elif as_photo:
                screen = panel.solo_photo(scene)
            else:
                screen = panel.private_panel(scene) if private else panel.panel(scene)
            return _rendered(screen, scene.prompt and question(scene.prompt))

        own_holds = (item for item in holds.items() if item[0][0] == seat)
        return self._once(("panel", user, private, board_url, *own_holds), render, as_photo)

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


def digest(content: object) -> int:
    """A checksum that is never 0, which stands for unknown content."""
    return zlib.crc32(msgspec.msgpack.encode(content)) + 1


def _rendered(screen: Screen, cue: object = "", progress: object = "") -> Rendered:
    return Rendered(screen, digest(screen), digest(cue), digest(progress))


def _cue(scene: Scene) -> str:
    """What the board asks. It changes with each new question, and not when someone is merely ready."""
    view = scene.view
    asked = () if view.phase is game.Phase.EXPLORATION else view.waiting
    return f"{view.exploration} {view.phase.value} {view.window} {asked} {scene.paused_until}"
