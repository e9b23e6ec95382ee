"""The guarantees, checked from what was saved and from what the stand-in received."""

import itertools
from collections import Counter

import game
from dev.simulation.cloud import Cloud
from dev.simulation.group import Group, require
from dev.simulation.leaks import taps_in
from handlers.i18n.languages import LANGUAGES
from handlers.i18n.translator import Translator
from handlers.screens import taps
from handlers.storage.records import RECORDS
from handlers.table.model import Table
from handlers.table.people import matches
from handlers.table.people.lobby import opening
from handlers.table.people.rating import START
from handlers.table.people.record import OWN, Record
from handlers.table.refusal import Denial
from handlers.table.scene import YES, aiming_question
from handlers.table.turns import drafts
from local.driver import latest

_REFUSALS = {
    Translator(language)(why) for language in LANGUAGES for why in Denial if why is not Denial.REPEATED
}
AIMING = (game.Ask.PLACE_TOKEN, game.Ask.CONFIRM_TOKENS)
_REPEATS = {Translator(language)(Denial.REPEATED) for language in LANGUAGES}


def check_log(group: Group) -> None:
    table = group.table
    require(table.stage == "over" or _was_abandoned(group), "the game ends")
    state = opening(table)
    for action in table.log:
        state, _ = game.reduce(state, action)
    require(state == table.state, "the log replays to the state")


def _was_abandoned(group: Group) -> bool:
    """Whether a /new replaced the game after all of its people had left it."""
    last = [save for save in group.saves if save.table.live][-1]
    return all(player.presence in ("left", "kicked") for _, player in last.table.people)


def check_taps(group: Group) -> int:
    """Returns how many taps were confirmed."""
    final, counted = group.table.log, dict[str, int]()
    for before, save in itertools.pairwise(group.saves):
        require(save.table.log == final[: len(save.table.log)], "no saved action is lost")
        query = (save.by.update or {}).get("callback_query")
        moved = len(save.table.log) > len(before.table.log) or _drafted(save.table) > _drafted(before.table)
        if query and moved and save.table.bookkeeping.receipts != before.table.bookkeeping.receipts:
            counted[query["id"]] = counted.get(query["id"], 0) + 1
            _check_move(taps.decode(query["data"]), before.table, save.table)
    require(set(counted.values()) <= {1}, "no tap counts twice")
    saved = {(save.by.update or {}).get("callback_query", {}).get("id") for save in group.saves}
    confirmed = 0
    for update in group.sent_taps:
        query, answer = update["callback_query"], group.cloud.people.answer_to(update)
        if answer is None or answer.show_alert or not answer.text or answer.text in _REFUSALS:
            continue
        tap = taps.decode(query["data"])
        if answer.text in _REPEATS:
            require(query["id"] in saved, "a tap that is called a repeat was saved", tap)
        elif query["id"] not in counted and isinstance(tap, taps.Lay):
            # A tap on the place that is laid already is confirmed, and changes nothing.
            require(_was_laid(group, query["from"]["id"], tap), "a confirmed tap is in the log", tap, answer)
        elif isinstance(tap, taps.Answer | taps.Lay | taps.Go):
            require(query["id"] in counted, "a confirmed tap is in the log", tap, answer)
            confirmed += 1
    return confirmed


def _drafted(table: Table) -> int:
    return sum(len(seat.drafts) for seat in table.seats)


def _was_laid(group: Group, user: int, tap: taps.Lay) -> bool:
    tables = (save.table for save in group.saves if save.table.state)
    views = (
        game.view(t.begun(), t.seat_of(user)) for t in tables if t.begun().exploration == tap.exploration
    )
    return any(tap.place in view.laid for view in views)


def _check_move(tap: taps.Tap | None, before: Table, after: Table) -> None:
    if isinstance(tap, taps.Answer):
        prompt, ahead = drafts.question_for(before, tap.seat)
        is_aiming = tap.question == aiming_question(before.begun().exploration)
        require(
            prompt and (prompt.kind in AIMING if is_aiming else tap.question.startswith(f"{prompt.id}_")),
            "a tap answers only the question that it was for",
        )
        # A card that is played while aiming first takes back the tokens that are down.
        made = [a for a in after.log[len(before.log) :] if not (is_aiming and a.verb is game.Verb.RESET)]
        action = after.seats[tap.seat].drafts[-1].action if ahead else made[0] if made else None
        require(
            action is None or (action.seat, action.code) == (tap.seat, tap.code.removeprefix(YES)),
            "a tap does what its button said",
        )
    elif isinstance(tap, taps.Lay | taps.Go):
        require(game.view(before.begun(), None).exploration == tap.exploration, "an old board lays no card")


def check_ending(group: Group) -> None:
    shown = latest(group.tapper.sees(group.users[0]), taps.Rematch) or ended_before_upgrade(group)
    require(shown, "a finished game gets its ending")


def ended_before_upgrade(group: Group) -> bool:
    """Whether the ending was posted before the group became a supergroup, which takes its buttons off."""
    return group.table.room.chat != group.chat.id and any(
        call.status == 200 and isinstance(tap, taps.Rematch) and tap.game == group.game
        for call in group.cloud.api.calls
        for tap in taps_in(call)
    )


def check_rate(cloud: Cloud) -> None:
    earned = cloud.api.world.overruns
    require(not earned or cloud.quirks.ephemeral_shares_rate, "the bot keeps within the limits", earned[:3])
    require(not cloud.impatient, "the bot waits for a call that is held")


def check_records(groups: list[Group]) -> None:
    """Each game counts once for whoever played it to its end, and at most once for the others."""
    finished = [group.table for group in groups if group.table.stage == "over"]
    for user in {user for group in groups for user in group.users}:
        seats = [player for table in finished for player in table.players if player.user == user.id]
        given_up = sum(
            one.player.user == user.id for t in finished for seat in t.seats for one in seat.former
        )
        counted = sum(score.games for score in _record_of(groups[0].cloud, user.id).scores)
        stayed = sum(player.stayed for player in seats)
        require(stayed <= counted <= len(seats) + given_up, "a game is counted once")


def check_ratings(groups: list[Group]) -> int:
    """Each rating has moved by its games' verdicts, once each. Returns how many verdicts there were."""
    finished = [group for group in groups if group.table.stage == "over"]
    for group in finished:
        told = {tuple(seat.verdict for seat in save.table.seats) for save in group.saves}
        require(sum(map(any, told)) <= 1, "a game is rated once")
        stayed = (seat for seat in group.table.seats if seat.player.stayed and not seat.former)
        require(all(seat.verdict for seat in stayed), "whoever played a whole game is rated")
    verdicts = [
        (seat.holders[0].user, number == game.CREATURE, seat.verdict)
        for group in finished
        for number, seat in enumerate(group.table.seats)
        if seat.verdict and not seat.verdict.forfeit
    ]
    for user in {user.id for group in groups for user in group.users}:
        record = _record_of(groups[0].cloud, user)
        for creature, is_own in itertools.product((True, False), repeat=2):
            due = [
                v.own if is_own else v.here for who, side, v in verdicts if (who, side) == (user, creature)
            ]
            held = [r.rating for r in record.ratings if (r.creature, r.group == OWN) == (creature, is_own)]
            moved = sum(one.games for one in held), sum(one.points - START for one in held)
            require(moved == (len(due), sum(one.points for one in due)), "a game is rated once", due, held)
    return len(verdicts)


def check_matches(groups: list[Group]) -> int:
    """A match's score is the sum of its games' points. Returns how many games scored."""
    tables = {group.game: group.table for group in groups if group.table.match}
    for table in tables.values():
        last = tables.get(table.lobby.rematch_of)
        played = [last, table] if last and matches.goes_on(last) else [table]
        scored = [points for points in map(matches.points, played) if points]
        due = Counter[int]()
        for points in scored:
            due.update(points)
        match = matches.so_far(table)
        held = match.games, {one.user: one.points for one in match.entrants}
        require(held == (len(scored), dict(due)), "a game scores once in its match", scored, match)
        link = played[0].match and played[0].match.next_table
        require(len(played) == 1 or link == table.id, "an old ending leads to its match's next game")
    return sum(bool(matches.points(table)) for table in tables.values())


def _record_of(cloud: Cloud, user: int) -> Record:
    item = cloud.store.items.get(RECORDS.key(user))
    return RECORDS.decode(item) if item else Record()
