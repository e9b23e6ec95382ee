"""What befalls a group in the middle of its game. Each incident is over when its coroutine returns."""

import asyncio
from collections.abc import Awaitable, Callable

from dev.simulation.cloud import made_up_error
from dev.simulation.group import Group
from dev.simulation.virtual_time import now
from handlers.chat.commands import COMMANDS
from handlers.screens import taps
from local.driver import carried, latest
from local.standin import User

Incident = Callable[[Group, User], Awaitable[None]]

_ARGUMENTS = (*[""] * 8, "A", "b", "Ⓑ", "C", "lair", "２", "Zed", "<b>&", "繁體")
_HARMLESS_TAPS = (taps.Manual, taps.Replay, taps.Review, taps.Story, taps.Hint, taps.Stats, taps.Dismiss)
_WITH_AN_INCIDENT_OF_THEIR_OWN = ("leave", "pause")


async def commands(group: Group, user: User) -> None:
    """A few commands of any kind, and a tap on whatever the bot offers to read."""
    rng, people = group.cloud.rng, group.cloud.people
    for name in rng.sample([name for name in COMMANDS if name not in _WITH_AN_INCIDENT_OF_THEIR_OWN], 4):
        text = f"/{name} {rng.choice(_ARGUMENTS)}"
        if rng.random() < 0.25:
            group.send(people.say(user, people.private_chat(user), text))
        else:
            group.say(user, text)
        await asyncio.sleep(rng.uniform(1, 10))
        newest = people.sees(user, group.chat)[-3:]
        if offers := [(m, b) for m in newest for kind in _HARMLESS_TAPS for b, _ in carried(m, kind)]:
            group.send(people.tap(user, *rng.choice(offers)))


async def forward(group: Group, user: User) -> None:
    """A forwarded command, which must not run."""
    topic = group.topic if group.chat.forum else None
    group.send(group.cloud.people.say(user, group.chat, "/leave", thread_id=topic, forwarded_from=user))


async def leave_the_game(group: Group, user: User) -> None:
    ways = (("/leave", group.tapper.board(user)), ("/leave", None), (f"/leave {group.table.letter}", None))
    group.say(user, *group.cloud.rng.choice(ways))
    await _stay_away(group, user)


async def leave_the_group(group: Group, user: User) -> None:
    group.send(group.cloud.people.leave(user, group.chat))
    await _stay_away(group, user)
    group.send(group.cloud.people.join(user, group.chat))


async def kick(group: Group, user: User) -> None:
    admin = group.users[0]
    # Somebody must be left to finish the game: the admin needs a seat, and must not be the one named.
    if user.name != admin.name and group.table.seat_of(admin.id) is not None:
        _say_at_table(group, admin, f"/kick {user.name}")


async def latecomer(group: Group, _: User) -> None:
    """Someone new asks for a seat that the computer plays, and the host gives one of the answers."""
    people, host = group.cloud.people, group.users[0]
    newcomer = people.user("Hal", "en")
    group.send(people.join(newcomer, group.chat))
    _say_at_table(group, newcomer, "/join")
    await asyncio.sleep(10)
    if question := latest(group.tapper.sees(host), taps.Admit):
        group.send(people.tap(host, question, group.cloud.rng.choice(carried(question, taps.Admit))[0]))
    if group.table.live:
        group.welcome(newcomer)


async def onlooker(group: Group, _: User) -> None:
    """Someone who is not playing tries a button and a command, and so is refused and given advice."""
    people = group.cloud.people
    stranger = people.user("Ivy", group.cloud.rng.choice(("en", "zh-hans")))
    group.send(people.join(stranger, group.chat))
    if board := group.tapper.board(stranger):
        group.send(people.tap(stranger, board, carried(board, taps.Hand)[0][0]))
    await asyncio.sleep(5)
    _say_at_table(group, stranger, "/leave")


async def pause(group: Group, _: User) -> None:
    admin = group.users[0]
    if not group.table.live:
        return  # Another table may have its letter by now.
    _say_at_table(group, admin, "/pause")
    # An outage can hold the command up for as long as the bot would still obey it.
    may_arrive_until = now() + 330
    await asyncio.sleep(group.cloud.rng.uniform(45, 400))
    while group.table.paused_by_host or now() < may_arrive_until:
        if group.table.paused_by_host:
            _say_at_table(group, admin, "/resume")
        await asyncio.sleep(60)


async def rename(group: Group, user: User) -> None:
    user.name = group.cloud.rng.choice(("<i>Zoë & Co", "安安", "Ada"))


async def switch_device(group: Group, user: User) -> None:
    user.device += 1


async def restart_app(group: Group, user: User) -> None:
    group.cloud.people.vanish(user)


async def chatter(group: Group, user: User) -> None:
    group.cloud.people.chatter(user, group.chat, 30, thread_id=group.topic if group.chat.forum else None)


async def upgrade(group: Group, user: User) -> None:
    """The two service messages race each other, and the next command."""
    if group.chat.type == "group":
        _, updates = group.cloud.people.upgrade(group.users[0], group.chat)
        group.say(user, group.cloud.rng.choice(("/nextgame", "/stats", "/board")))
        for update in group.cloud.rng.sample(updates, 2):
            await asyncio.sleep(group.cloud.rng.uniform(0, 1))
            group.send(update)


async def topics_off(group: Group, _: User) -> None:
    if group.chat.forum:
        group.cloud.people.switch_topics_off(group.chat)


async def mute(group: Group, _: User) -> None:
    cloud, chat = group.cloud, group.chat
    muted = cloud.people.mute_bot(group.users[0], chat, made_up_error(cloud.rng))
    told = cloud.rng.random() < 0.5
    if told:
        group.send(muted)
    await asyncio.sleep(cloud.rng.uniform(30, 600))
    unmuted = cloud.people.mute_bot(group.users[0], chat, None)
    if told:
        group.send(unmuted)


async def telegram_outage(group: Group, _: User) -> None:
    await group.cloud.outage("Telegram", group.cloud.rng.uniform(60, 1800))


async def dynamodb_outage(group: Group, _: User) -> None:
    """After ten minutes of it, wake-ups begin to go to the dead-letter queue."""
    await group.cloud.outage("DynamoDB", group.cloud.rng.uniform(60, 900))


def _say_at_table(group: Group, user: User, command: str) -> None:
    """Say which table is meant, by replying to its board or by its letter."""
    board = group.cloud.rng.choice((group.tapper.board(user), None))
    group.say(user, command if board else f"{command} {group.table.letter}", reply_to=board)


async def lambda_outage(group: Group, _: User) -> None:
    await group.cloud.outage("Lambda", group.cloud.rng.choice((15, 50, 200, 900, 3600)))


async def webhook_outage(group: Group, _: User) -> None:
    """Telegram cannot reach the bot, although its wake-ups run."""
    await group.cloud.outage("webhook", group.cloud.rng.uniform(10, 400))


async def restart(group: Group, _: User) -> None:
    """`poll` is stopped, for an upgrade or for a night."""
    await group.cloud.outage("poll", group.cloud.rng.choice((5, 30, 62, 200, 2 * 3600)))


async def edits_fail(group: Group, _: User) -> None:
    await group.cloud.outage("edits", group.cloud.rng.uniform(30, 300))


async def _stay_away(group: Group, user: User) -> None:
    group.absent.add(user.id)
    await asyncio.sleep(group.cloud.rng.uniform(30, 300))
    group.absent.discard(user.id)


CUT_OFFS: tuple[Incident, ...] = (mute, telegram_outage, dynamodb_outage, lambda_outage)
"""After one of these the bot may wait for a tap or a command before it tries again."""

INCIDENTS: tuple[Incident, ...] = (
    *(commands, commands, commands, forward, leave_the_game, leave_the_group, kick, latecomer, pause),
    *(onlooker, rename, switch_device, restart_app, chatter, upgrade, upgrade, topics_off, *CUT_OFFS),
    *(restart, restart, webhook_outage, edits_fail),
)
