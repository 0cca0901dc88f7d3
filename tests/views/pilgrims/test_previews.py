from app.views import stage
from tests.promises import choices_in


def note(blockade, by, label):
    return next(
        one.note for one in choices_in(stage.controls(blockade.viewer(by))) if one.label.startswith(label)
    )


def shoot(blockade, *, joining):
    """Frank uses his armor and his bow, which is left empty."""
    if joining:
        blockade.declare("Donna", contested=False)
        blockade.join("Frank")
    else:
        blockade.pass_until("Frank")
        blockade.declare("Frank", contested=False)
    for item in ("Bow", "Armor"):
        blockade.justify("Frank", item=item)
    blockade.throw(4, 4)


def test_again_does_not_promise_an_empty_weapon(blockade):
    shoot(blockade, joining=False)
    blockade.pass_until("Frank")

    assert note(blockade, "Frank", "Again") == "Uncontested, with Armor +1"


def test_joining_does_not_promise_an_empty_weapon(blockade):
    shoot(blockade, joining=True)
    blockade.pass_until("Donna")
    blockade.declare("Donna", contested=False)

    assert note(blockade, "Frank", "Frank joins") == "1 Stamina, with Armor +1."


def test_a_group_is_told_what_all_of_it_brings(blockade):
    blockade.build_the_roll()
    blockade.throw(3, 3, 3, 3)
    blockade.pass_until("Donna")
    blockade.declare("Donna")

    assert note(blockade, "GM", "All oppose") == "1 Stamina each, with Quarterstaff +2 ×3."


def test_ready_names_all_that_the_dice_will_cost(blockade):
    blockade.pass_until("Frank")
    blockade.declare("Frank", contested=False)
    blockade.do("roll.push", character="Frank")
    blockade.do("roll.invoke", character="Frank", label="A steady hand")
    blockade.justify("Frank", item="Bow")

    assert note(blockade, "Frank", "Ready") == "costs 3 Stamina and 1 fate point, and empties Bow"
