"""Each of this ruleset's house rules, switched on, off, and in the middle of play."""

import pytest

from app.rules.refusal import Forbidden, Invalid, Unknown
from tests.blockade import FOLLOWERS, Blockade

PACK = {"name": "Pack", "load": 3, "stowed": True}


def switch(table, **settings):
    table.do("campaign.update", settings=settings)


def level(table, name):
    return table.sheet(name).stamina, table.sheet(name).max_stamina


def carry(table, name, *items, **fields):
    table.do("character.update", character=name, items=list(items), **fields)


class TestLoad:
    @pytest.fixture
    def camp(self):
        """El's 5 Stamina already allows for a walking stick of Load 2."""
        table = Blockade(started=False)
        switch(table, automatic_load=True)
        return table

    def test_by_default_items_leave_the_maximum_alone(self, blockade):
        carry(blockade, "El", PACK)

        assert level(blockade, "El") == (5, 5)

    def test_switching_it_changes_no_sheet(self, camp):
        switched_on = camp.state.own.sheets
        switch(camp, automatic_load=False)

        assert switched_on == camp.state.own.sheets == Blockade(started=False).state.own.sheets

    def test_only_the_change_of_load_counts_and_stamina_does_not_come_back(self, camp):
        carry(camp, "El", {"name": "Walking stick", "load": 2}, PACK)
        laden = level(camp, "El")
        carry(camp, "El")

        assert (laden, level(camp, "El")) == ((2, 2), (2, 7))

    def test_a_maximum_that_is_given_is_after_load(self, camp):
        carry(camp, "El", PACK, max_stamina=4)
        camp.create("Mule", stamina=9, max_stamina=9, items=[PACK])

        assert (level(camp, "El"), level(camp, "Mule")) == ((4, 4), (9, 9))

    def test_a_new_character_pays_for_its_load_and_its_copy_does_not_pay_again(self, camp):
        camp.create("Mule", stamina=9, items=[PACK])
        camp.do("character.copy", character="Mule")

        assert level(camp, "Mule") == level(camp, "Mule 2") == (6, 6)

    def test_stamina_given_with_the_items_fits_the_old_maximum_or_the_new(self, camp):
        carry(camp, "El", PACK, stamina=5)
        laden = level(camp, "El")
        carry(camp, "El", stamina=7)

        assert (laden, level(camp, "El")) == ((4, 4), (7, 7))
        with pytest.raises(Invalid, match="which is 4"):
            carry(camp, "El", PACK, stamina=8)

    def test_nobody_carries_more_than_takes_the_maximum_to_0(self, camp):
        with camp.refused("overloaded"):
            carry(camp, "El", {"name": "Anvil", "load": 8})
        carry(camp, "El", {"name": "Anvil", "load": 7})

        assert level(camp, "El") == (0, 0)


class TestARace:
    @pytest.fixture
    def camp(self):
        return Blockade(started=False, contested_anytime=True)

    def test_by_default_it_needs_a_conflict(self):
        camp = Blockade(started=False)
        with camp.refused("no_conflict"):
            camp.declare("Donna", target="Frank")

    def test_each_rival_is_a_side_and_the_highest_total_wins(self, camp):
        camp.declare("Donna", target="Frank", rivals=camp.id(["Follower 1"]))
        assert camp.waiting == [("Frank", "oppose"), ("Follower 1", "oppose"), ("Donna", "ready")]
        camp.oppose("Frank")
        camp.oppose("Follower 1", allies=["Follower 2"])
        camp.do("roll.join", character="El", roller=camp.id("Frank"))
        camp.justify("El", trait="Lore")
        camp.throw(5, 4, 4, 4, 1, 1)  # 9, 8 + 3, and 2

        assert (camp.result.winner, camp.result.effectiveness) == (camp.id("Frank"), 2)
        assert camp.stamina("Donna", "Frank", "El", *FOLLOWERS) == (8, 7, 4, 5, 5, 6)
        assert (camp.waiting, camp.state.play.conflict) == ([], None)

    def test_violence_costs_stamina_and_takes_nobody_out(self, camp):
        camp.declare("Donna", target="Follower 1", violent=True)
        camp.oppose("Follower 1")
        camp.throw(6, 6, 1, 1)

        assert (camp.stamina("Follower 1"), camp.roll, camp.happened("conflict.left")) == ((0,), None, [])

    def test_if_all_decline_the_stakes_are_had_for_nothing(self, camp):
        camp.declare("Donna", rivals=camp.id(["Frank", "El"]))
        camp.decline("Frank", "El")

        assert (len(camp.happened("pilgrims.unopposed")), camp.stamina("Donna")) == (1, (9,))

    @pytest.mark.parametrize("change", [{"visibility": "hidden"}, {"retired": True}, {"stamina": 0}])
    def test_it_lapses_when_its_only_rival_cannot_answer(self, camp, change):
        camp.declare("Donna", target="Follower 1")
        camp.do("character.update", character="Follower 1", **change)

        assert (camp.roll, camp.happened("pilgrims.unopposed")) == (None, [])

    def test_who_can_be_a_rival_and_who_can_oppose(self, camp):
        camp.create("Warden", visibility="hidden")
        with camp.refused("no_opponent"):
            camp.declare("Donna")
        with camp.refused("not_an_opponent"):
            camp.declare("Donna", target="Donna")
        with pytest.raises(Unknown):
            camp.declare("Donna", rivals=camp.id(["Warden"]))
        with camp.refused("hidden"):
            camp.declare("Follower 1", target="Warden")
        camp.declare("Donna", target="Frank")
        with camp.refused("not_asked"):
            camp.oppose("El")

    def test_in_a_conflict_the_parties_decide(self, camp):
        camp.start()
        with pytest.raises(Invalid):
            camp.declare("Donna", rivals=camp.id(["Frank"]))

    def test_one_that_is_open_outlasts_the_setting(self, camp):
        camp.declare("Donna", target="Frank")
        switch(camp, contested_anytime=False)
        camp.oppose("Frank")
        camp.ready("Donna", "Frank")

        assert camp.stamina("Donna", "Frank") == (8, 7)


class TestWaitingForAllies:
    @pytest.fixture
    def table(self):
        """Both rollers are ready. The GM is not asked about the other Followers."""
        table = Blockade(wait_for_allies=True)
        table.declare("Donna")
        table.oppose("Follower 1")
        table.ready("Donna", "Follower 1")
        return table

    def test_by_default_the_dice_fall_at_once(self, blockade):
        blockade.declare("Donna", contested=False)
        blockade.ready("Donna")

        assert blockade.happened("pilgrims.dice_fell")

    def test_the_dice_fall_when_the_last_has_answered(self, table):
        table.join("Frank")
        table.do("roll.stay_out", character="El")
        assert table.waiting == [("Frank", "justify")]
        with table.refused("not_asked"):
            table.do("roll.stay_out", character="Frank")
        table.do("roll.done", character="Frank")

        assert table.stamina("Donna", "Frank", "El") == (8, 7, 5)

    def test_helping_and_stepping_out_are_answers(self, table):
        table.join("Frank")
        table.do("roll.leave", character="Frank")
        table.do("roll.help", character="El", helps="Donna", trait="Lore")

        assert table.waiting == [("Follower 1", "ready")]

    def test_only_the_roller_goes_on_without_them(self, table):
        with table.refused("not_yours", Forbidden):
            table.do("roll.go_on", by="El", character="Donna")
        with table.refused("not_waiting"):
            table.do("roll.go_on", character="Follower 1")
        table.do("roll.go_on", character="Donna")

        assert table.stamina("Donna", "Frank", "El") == (8, 8, 5)

    def test_nobody_waits_for_one_who_cannot_join(self, table):
        table.set_stamina("Frank", 0)
        with table.refused("not_asked"):
            table.do("roll.stay_out", character="Frank")
        table.remove("El")

        assert table.happened("pilgrims.dice_fell")

    def test_an_opposing_side_waits_too_but_not_for_one_who_declined(self):
        table = Blockade(started=False, wait_for_allies=True)
        table.start("Follower 1")
        table.declare("Follower 1")
        table.decline("El")
        table.oppose("Donna")
        table.ready("Donna", "Follower 1")

        assert table.waiting == [("Frank", "join")]

    def test_between_conflicts_the_players_characters_in_the_scene_are_the_allies(self):
        table = Blockade(started=False, wait_for_allies=True)
        table.do("scene.start", name="The ford", cast=table.id(["Donna", "El", "Follower 1"]))
        table.declare("Donna", contested=False)

        assert table.waiting == [("Donna", "ready"), ("El", "join")]

    def test_a_change_of_setting_or_an_undo_leaves_someone_to_answer(self, table):
        switch(table, wait_for_allies=False)
        table.do("roll.go_on", character="Donna")
        table.undo()

        assert table.waiting == [("Frank", "join"), ("El", "join")]


class TestWithoutOurAdditions:
    def lose(self, table):
        """Donna loses a violent Roll by 3."""
        table.declare("Donna", violent=True)
        table.oppose("Follower 1")
        table.throw(2, 2, 3, 4)

    def fail_to_concede(self, table):
        table.offer("El", to="Follower 1")
        table.reject("Follower 1")
        table.vote(fair=4)
        table.narrate("El")

    def test_a_fate_point_buys_nothing_but_still_serves_concessions(self):
        table = Blockade(fate_point_bonus=False)
        table.declare("Donna")
        with table.refused("switched_off"):
            table.do("roll.invoke", character="Donna", label="Luck")
        self.fail_to_concede(table)

        assert table.fate_points("El", "Follower 1") == (4, 0)

    def test_a_point_that_was_already_promised_counts_and_is_paid(self, blockade):
        blockade.declare("Donna", contested=False)
        blockade.do("roll.invoke", character="Donna", label="Luck")
        switch(blockade, fate_point_bonus=False)
        blockade.throw(4, 4)

        assert (blockade.result.casts[0].total, blockade.fate_points("Donna")) == (10, (2,))

    def test_harm_comes_straight_off_stamina(self):
        table = Blockade(consequences=False)
        self.lose(table)

        assert (table.stamina("Donna"), table.roll) == ((9 - 1 - 3,), None)

    def test_harm_that_was_waiting_is_taken_and_an_undo_asks_again(self, blockade):
        self.lose(blockade)
        switch(blockade, consequences=False)
        assert blockade.stamina("Donna") == (5,)
        blockade.undo()
        with blockade.refused("switched_off"):
            blockade.take_harm("Donna", mild="Bruised")
        blockade.take_harm("Donna")

        assert blockade.stamina("Donna") == (5,)

    def test_a_later_offer_goes_by_harm(self):
        table = Blockade(consequences=False)
        self.fail_to_concede(table)
        with table.refused("needs_consequence") as refusal:
            table.offer("El", to="Follower 1")
        self.lose(table)
        with table.refused("needs_reference"):
            table.offer("El", to="Follower 1")
        table.offer("El", to="Follower 1", terms="After the harm to Donna, we turn back.")

        assert refusal.value.detail == "Someone must take harm before El can offer again."
        assert table.concession.offer.consequence == "the harm to Donna"

    def test_consequences_stay_on_the_sheet_and_count_again_when_they_are_back(self, blockade):
        blockade.wound("Donna", "Bruised")
        switch(blockade, consequences=False)
        blockade.declare("Donna")
        with blockade.refused("switched_off"):
            blockade.justify("Donna", consequence="Bruised")
        with blockade.refused("switched_off"):
            blockade.wound("Donna", "Cut")
        switch(blockade, consequences=True)
        blockade.justify("Donna", consequence="Bruised")

        assert blockade.modifiers == (-1,)
