"""The real Lambda entries, behind the stand-in, on a clock that the test moves."""

import asyncio
import json
import random

import game
from dev.simulation.memory import MemoryQueue, MemoryStore
from handlers import profile, wakeup, webhook, wiring
from handlers.adapters.botapi import TelegramClient, make_bot
from handlers.chat import dispatch
from handlers.chat.incoming import updates
from handlers.ports import Conflict, Services
from handlers.screens import taps
from handlers.storage.games import GAMES
from handlers.table.model import DOUBLE_TAP
from local import driver
from local.lambda_events import LambdaContext, function_url_event, sqs_event
from local.standin import BotApi, InProcessRequest, People, Quirks

TOKEN = "4242:TEST-token_for_the_standin"
SECRET = "a-test-secret"
NAMES = ("Ann", "Bob", "Cho", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")


class Jostling(MemoryStore):
    """Lets other invocations run between any two calls."""

    def __init__(self):
        super().__init__()
        self.rng = random.Random(3)
        self.conflicts = 0

    async def _give_way(self):
        for _ in range(self.rng.randrange(4)):
            await asyncio.sleep(0)

    async def get(self, key):
        await self._give_way()
        return await super().get(key)

    async def put(self, key, item):
        await self._give_way()
        try:
            await super().put(key, item)
        except Conflict:
            self.conflicts += 1
            raise


class Bot:
    def __init__(self):
        self.time = 1_800_000_000.0
        self.rng = random.Random(1)
        self.api = BotApi(TOKEN, lambda: self.time, Quirks(rate_limit=True))
        self.people = People(self.api)
        self.store = Jostling()
        self.queue = MemoryQueue(lambda: self.time)
        self.request = InProcessRequest(self.api, sleep=self._sleep)
        self.wakeups = 0
        self.services = Services(
            self.store,
            self.queue,
            TelegramClient(make_bot(TOKEN, "http://stand-in", self.request)),
            lambda: self.time,
            lambda: self.rng.getrandbits(128),
            SECRET,
        )

    async def _sleep(self, seconds):
        """Calls that Telegram holds at the same time take no longer than one."""
        until = self.time + seconds
        await asyncio.sleep(0)
        self.time = max(self.time, until)

    def send(self, update, expect=200):
        status = webhook.handler(function_url_event(update, SECRET), LambdaContext())["statusCode"]
        assert status == expect
        return update

    def send_together(self, batch, delay=0):
        """As separate Lambdas would, each `delay` loop turns after the last. Gives the taps' answers."""

        async def handle(position, update):
            for _ in range(position * delay):
                await asyncio.sleep(0)
            return await dispatch.handle(self.services, updates.parse(json.dumps(update).encode()))

        async def race():
            return await asyncio.gather(*(handle(*each) for each in enumerate(batch)))

        assert all(wiring.run(race()))
        return [self.people.answer_to(update) for update in batch if "callback_query" in update]

    def wait(self, seconds):
        """Let time pass, delivering each wake-up when it is due."""
        until = self.time + seconds
        while self.queue.pending and self.queue.pending[0][0] <= until:
            self.time = max(self.time, self.queue.pending[0][0])
            due = self.queue.take_due()
            self.wakeups += len(due)
            event = sqs_event(json.dumps({"game": game_id}) for game_id in due)
            assert wakeup.handler(event, LambdaContext()) == {"batchItemFailures": []}
        self.time = max(self.time, until)

    def publish_menus(self):
        """As a deploy does. Some commands are ephemeral from then on."""
        wiring.run(profile.publish(make_bot(TOKEN, "http://stand-in", self.request)))

    def party(self, size=3, language="en", names=NAMES, photos=False, **group):
        """Without `photos` the group forbids them, so its boards are text."""
        users = [self.people.user(name, language) for name in names[:size]]
        admin = self.people.user("Admin", language)
        chat = self.people.group(members=users, admins=[admin], **group)
        chat.can_send_photos = photos
        return Party(self, chat, users, admin)

    def alone(self, language="en"):
        user = self.people.user("Ann", language)
        return Party(self, self.people.private_chat(user), [user], None)

    def calls(self, *methods, since=0):
        return [call for call in self.api.calls[since:] if not methods or call.method in methods]

    def snapshot(self):
        return dict(self.store.items), list(self.queue.pending)

    def tables(self):
        return [GAMES.decode(item) for key, item in self.store.items.items() if key.sk == GAMES.sk]


class Party:
    """Friends in one chat. The first of them hosts, and in `begin` plays the Creature."""

    def __init__(self, bot, chat, users, admin):
        self.bot, self.chat, self.users, self.admin = bot, chat, users, admin
        self.host = users[0]
        self.topic = None
        self.tapper = driver.Tapper(bot.people, chat, random.Random(2))

    def say(self, user, text, **how):
        """Send a message, and give the last thing that its author then sees."""
        self.bot.send(self.bot.people.say(user, self.chat, text, thread_id=self.topic, **how))
        return self.sees(user)[-1]

    def tap(self, user, message, button):
        """By label, by the tap that the button carries, or with a Button. Gives the answer."""
        return self.bot.people.answer_to(self.bot.send(self.tapping(user, message, button)))

    def tapping(self, user, message, button):
        if isinstance(button, str):
            button = message.button(button)
        elif isinstance(button, taps.Tap):
            button = taps.encode(button)
        return self.bot.people.tap(user, message, button)

    def sees(self, user=None):
        return self.bot.people.sees(user or self.host, self.chat)

    def posts(self):
        return [message for message in self.sees() if message.from_bot and not message.ephemeral]

    @property
    def lobby(self):
        return driver.latest(self.sees(), taps.Lobby)

    @property
    def board(self):
        return self.tapper.board(self.host)

    def panel(self, user):
        return self.tapper.panel(user)

    @property
    def table(self):
        items = (item for key, item in reversed(self.bot.store.items.items()) if key.sk == GAMES.sk)
        return next(table for table in map(GAMES.decode, items) if table.room.chat == self.chat.id)

    def view(self, user=None):
        return game.view(self.table.state, user and self.table.seat_of(user.id))

    def player(self, user):
        return self.table.players[self.table.seat_of(user.id)]

    def laid(self, user):
        return self.view(user).laid

    def open(self, **settings):
        self.say(self.host, "/new")
        for user in self.users[1:]:
            self.tap(user, self.lobby, taps.Lobby(self.table.id, "join"))
        for name, value in settings.items():
            self.tap(self.host, self.lobby, taps.Set(self.table.id, name, str(value)))
        self.bot.wait(10)
        return self

    def begin(self, computers=0, creature="volunteer", **settings):
        """Begin, and have everyone open their panel."""
        self.open(**settings)
        for verb in (*["add"] * computers, creature, "begin"):
            self.tap(self.host, self.lobby, taps.Lobby(self.table.id, verb))
        self.bot.wait(10)
        for user in self.users if self.board else ():
            self.show_hand(user)
        return self

    def show_hand(self, user):
        return self.tap(user, self.board, taps.Hand(self.table.id))

    def hint(self, user):
        """Read the warning, and take the hint."""
        self.tap(user, self.board, taps.Hint(self.table.id))
        self.bot.wait(DOUBLE_TAP)
        return self.tap(user, self.board, taps.Hint(self.table.id))

    def lay(self, user, place):
        return self.tap(user, self.board, self.place(place))

    def place(self, place):
        return next(button for button, tap in driver.carried(self.board, taps.Lay) if tap.place == place)

    def option(self, user, code):
        """The hand's button for an option. If it is folded away, More is tapped first."""
        if not any(tap.code.startswith(code) for _, tap in driver.carried(self.panel(user), taps.Answer)):
            self.tap(user, self.panel(user), taps.More(self.table.id, 1))
        offered = driver.carried(self.panel(user), taps.Answer)
        return next(button for button, tap in offered if tap.code.startswith(code))

    def choose(self, user, code):
        button = self.option(user, code)
        return self.tap(user, self.panel(user), button)

    def play(self, until=lambda: False):
        """Play at random, to the end or until the condition holds after a tap."""
        for _ in range(3000):
            for user in self.users:
                if until():
                    return self
                if update := self.tapper.next_update(user):
                    self.bot.send(update)
            # Between two rounds' boards, the newest buttons can be those of an earlier game's ending.
            if self.tapper.is_over(self.host) and (self.tapper.game or not self.table.live):
                self.bot.wait(60)
                return self
            self.bot.wait(5)
        raise AssertionError("the game is stuck")
