from contextlib import contextmanager


@contextmanager
def step(table, moves):
    before = table.state.step
    yield
    assert table.state.step > before if moves else table.state.step == before


def test_a_button_from_an_earlier_turn_is_stale_even_for_the_same_character(blockade):
    opening = blockade.state.step
    blockade.do("turn.pass", character="Donna", step=opening)

    assert blockade.turn == "Donna"
    with blockade.refused("stale"):
        blockade.do("turn.pass", character="Donna", step=opening)


def test_building_a_roll_keeps_the_step_until_the_turn_ends(blockade):
    with step(blockade, moves=True):
        blockade.declare("Donna")
    with step(blockade, moves=False):
        blockade.decline("Follower 2")
        blockade.oppose("Follower 1")
        blockade.join("Frank")
        blockade.do("roll.strike", justification=blockade.justify("Donna", trait="Brawling"))
        blockade.do("roll.push", character="Donna")
        blockade.ready("Donna")
        blockade.do("chat.say", text="Go on!")
    with step(blockade, moves=True):
        blockade.ready("Follower 1")


def test_something_unrelated_does_not_move_the_step(blockade):
    with step(blockade, moves=False):
        blockade.set_stamina("El", 1)
        blockade.create("Warden")
        blockade.add("Warden", "Followers")
        blockade.do("effect.add", name="Smoke", rounds=1)
        blockade.do("seat.update", seat="el", away=True)


def test_each_stage_of_a_concession_is_a_step_and_a_ballot_is_not(blockade):
    with step(blockade, moves=True):
        blockade.offer("El", to="Follower 1")
    with step(blockade, moves=True):
        blockade.modify("Follower 1")
    with step(blockade, moves=True):
        blockade.do("modification.reject", character="El")
    with step(blockade, moves=False):
        blockade.vote(fair=2, unfair=1)
    with step(blockade, moves=True):
        blockade.vote(unfair=1)
    with step(blockade, moves=True):
        blockade.do("vote.close", verdict="fair")
    with step(blockade, moves=True):
        blockade.narrate("El")


def test_a_step_never_comes_back(blockade):
    blockade.declare("Donna")
    with step(blockade, moves=True):
        blockade.do("roll.cancel", character="Donna")
    with step(blockade, moves=True):
        blockade.undo()


def test_any_undo_moves_the_step(blockade):
    blockade.set_stamina("El", 1)

    with step(blockade, moves=True):
        blockade.undo()
