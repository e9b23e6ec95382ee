import copy

from handlers.delivery.plan import Planner
from handlers.delivery.rate import Budget
from handlers.delivery.record import DELIVERIES


def test_planning_leaves_the_delivery_record_as_it_is(bot):
    party = bot.party().begin()
    delivery = DELIVERIES.decode(bot.store.items[DELIVERIES.key(party.table.id)])
    party.lay(party.users[1], 2)
    before = copy.deepcopy(delivery)
    assert Planner(party.table).jobs(delivery, Budget(), bot.time)
    assert delivery == before
