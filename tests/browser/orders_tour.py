"""Standing orders: a player's, from the question that they answer, and the GM's."""

from tests.browser.hands import catch_up, close_dialog, from_menu, open_dialog, press
from tests.browser.layout import resize


def standing_orders(table):
    table.make_characters()
    table.do("orders.set", character=table.other_foe, let_stand=True)
    table.conflict()
    gm, player = table.sit("GM"), table.sit(table.hero)
    next(stage for stage in table.roll() if stage in ("defending", "opposing"))
    asked = player if table.fate else gm
    catch_up(table.campaign, gm, player)
    yield "offering-orders", asked
    open_dialog(asked, "Answer this ahead")
    yield "orders", asked
    press(asked, "Ask me least")
    close_dialog(asked)

    resize(gm, "laptop")
    from_menu(gm, "Standing orders")
    yield "gms-orders", gm
