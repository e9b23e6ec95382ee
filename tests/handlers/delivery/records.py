from handlers.delivery.record import DELIVERIES


def delivery_of(party):
    return DELIVERIES.decode(party.bot.store.items[DELIVERIES.key(party.table.id)])
