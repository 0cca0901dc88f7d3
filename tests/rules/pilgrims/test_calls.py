from app.rules.refusal import Invalid
from tests.blockade import Blockade
from tests.calling import answer_of, call, heard, latest, results, view


def roll(table, name, *faces, **fields):
    table.dice.faces = list(faces)
    table.do("call.answer", character=name, **fields)


def stamina(table, *names):
    return [table.sheet(name).stamina for name in names]


def test_each_justifies_their_own_roll_pays_a_stamina_and_reads_the_chart(camp):
    call(camp, text="Cross the ford", difficulty=2)
    step = camp.state.step
    camp.do("roll.justify", character="El", item="Walking stick")
    camp.do("roll.push", character="Donna")
    camp.do("roll.justify", character="El", trait="Frail")
    camp.do("roll.invoke", character="Donna", label="Stubborn")

    roll(camp, "Frank", 4, 4)
    roll(camp, "El", 3, 3)
    assert camp.waiting == [("Donna", "call")]
    roll(camp, "Donna", 4, 5)

    assert results(camp) == [("Donna", 10, "success"), ("Frank", 6, "failure"), ("El", 7, "mixed")]
    assert (stamina(camp, "Donna", "Frank", "El"), camp.fate_points("Donna")) == ([6, 7, 4], (2,))
    assert (camp.state.step, camp.state.own.last_roll, camp.state.own.acting_habits) == (step, None, {})
    assert heard(camp)[-1] == (
        "“Cross the ford”, a Roll at −2 — Donna: success; Frank: failure; El: mixed results."
    )


def test_it_runs_beside_the_turns_roll_and_takes_no_turn(blockade):
    blockade.declare("Donna", contested=False)
    call(blockade, text="Keep your feet")
    donnas = answer_of(blockade, "Donna").id
    blockade.do("roll.justify", character="Donna", trait="Brawling")
    blockade.do("roll.justify", character="Donna", item="Knife", roll=donnas)
    roll(blockade, "Donna", 3, 3)

    assert [one.label for one in blockade.state.own.roll.justifications] == ["Brawling"]
    assert (blockade.turn, results(blockade)[0]) == ("Donna", ("Donna", 7, "mixed"))
    blockade.dice.faces = [5, 5]
    blockade.do("roll.ready", character="Donna")
    assert (blockade.round, stamina(blockade, "Donna")) == (1, [7])
    assert blockade.waiting[:2] == [("Frank", "call"), ("El", "call")]


def test_help_costs_a_stamina_and_in_a_conflict_the_next_turn(blockade):
    call(blockade, "El", text="Find the path")
    blockade.do("roll.help", character="Frank", helps="El", trait="Tracker")
    roll(blockade, "El", 4, 4)

    assert results(blockade) == [("El", 10, "success")]
    assert (stamina(blockade, "Frank"), blockade.names(blockade.state.conflict.owing)) == ([7], ["Frank"])


def test_a_violent_one_harms_each_loser_who_takes_it_in_their_own_time(camp):
    made = call(camp, text="Dodge the rocks", violent=True, difficulty=1)
    roll(camp, "Donna", 2, 2)
    roll(camp, "Frank", 3, 3)
    camp.do("call.close", call=made)
    assert camp.waiting == [("Donna", "harm"), ("Frank", "harm")]

    camp.do("harm.take", character="Frank", consequences=[{"name": "Bruised", "severity": "mild"}])
    camp.do("harm.take", character="Donna")

    assert stamina(camp, "Donna", "Frank", "El") == [9 - 1 - 4, 8 - 1, 5]
    assert latest(camp).ended_at


def test_its_harm_can_take_out_the_one_whose_roll_is_open_and_end_the_conflict():
    table = Blockade(started=False)
    table.start("Follower 1", {"Pilgrims": ["Donna"], "Followers": ["Follower 1"]})
    table.declare("Follower 1")
    call(table, "Follower 1", text="Dodge the rocks", violent=True)
    roll(table, "Follower 1", 1, 1)

    assert (table.state.running, table.state.conflict.winner, table.state.own.roll) == (
        None,
        "Pilgrims",
        None,
    )


def test_a_total_of_two_after_the_difficulty_wears_an_item(camp):
    call(camp, "Donna", text="Cut the rope", difficulty=3)
    camp.do("roll.justify", character="Donna", item="Knife")
    roll(camp, "Donna", 2, 2)

    assert camp.sheet("Donna").items[0].grade == -1


def test_a_secret_difficulty_is_counted_once_the_last_roll_is_in(camp):
    call(camp, "Donna", "Frank", text="Spot the snare", difficulty=4, secret=True, violent=True)
    roll(camp, "Donna", 5, 4)
    assert heard(camp)[0] == "Donna rolls 9 (dice 5 + 4, modifier +0), before the secret difficulty."
    assert camp.waiting == [("Frank", "call")]
    with camp.refused("dice_thrown"):
        camp.do("roll.push", character="Donna", roll=answer_of(camp, "Donna").id)
    seen = [view(camp, seat)["calls"][0]["tasks"][0]["answers"][0]["result"] for seat in ("gm", "donna")]
    assert [(one["total"], one["outcome"]) for one in seen] == [(5, "failure"), (9, None)]

    camp.do("call.decline", character="Frank")
    camp.do("harm.take", character="Donna")

    assert results(camp) == [("Donna", 5, "failure"), ("Frank", "declined")]
    assert stamina(camp, "Donna", "Frank") == [9 - 1 - 2, 8]


def test_two_tasks_cannot_spend_the_same_stamina_ammunition_or_fate_point(camp):
    camp.set_stamina("Frank", 4)
    camp.set_fate_points("Frank", 1)
    frank = {"characters": camp.id(["Frank"])}
    camp.do("call.challenge", title="The hunt", tasks=[frank | {"text": "Hart"}, frank | {"text": "Boar"}])
    hart, boar = (one.id for one in latest(camp).answers)
    for one in (hart, boar):
        camp.do("roll.justify", character="Frank", item="Bow", roll=one)
        camp.do("roll.push", character="Frank", roll=one)
    camp.do("roll.invoke", character="Frank", label="Patient", roll=boar)
    with camp.refused("no_fate_point"):
        camp.do("roll.invoke", character="Frank", label="Patient", roll=hart)

    roll(camp, "Frank", 3, 3, roll=hart)
    roll(camp, "Frank", 3, 3)

    assert results(camp) == [("Frank", 6 + 3 + 1, "success"), ("Frank", 6 + 2, "mixed")]
    assert (stamina(camp, "Frank"), camp.fate_points("Frank")) == ([0], (0,))


def test_someone_with_no_stamina_can_only_decline(camp):
    camp.set_stamina("El", 0)
    call(camp, "El", text="Climb")
    with camp.refused("no_stamina"):
        roll(camp, "El", 6, 6)
    camp.do("call.decline", character="El")

    assert (results(camp), camp.state.own.side_rolls) == ([("El", "declined")], {})


def test_a_task_has_stakes_and_no_skill(camp):
    with camp.refused("invalid", Invalid):
        call(camp, text=" ")
    with camp.refused("invalid", Invalid):
        call(camp, text="Look", skill="Notice")
