import copy

from handlers.delivery.record import DELIVERIES
from handlers.delivery.render import Renderer
from handlers.delivery.wanted import changes


def test_planning_leaves_the_delivery_record_as_it_is(bot):
    party = bot.party().begin()
    delivery = DELIVERIES.decode(bot.store.items[DELIVERIES.key(party.table.id)])
    party.lay(party.users[1], 2)
    before = copy.deepcopy(delivery)
    assert changes(Renderer(party.table), delivery, False, bot.time)
    assert delivery == before
