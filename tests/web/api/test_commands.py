import pytest

from tests.problems import problem

FOLLOWERS = ["Follower 1", "Follower 2", "Follower 3"]


def part(whole, *keys):
    return tuple(whole[key] for key in keys)


def test_the_blockade_from_the_first_roll_to_a_concession(blockade):
    do, ids = blockade.do, blockade.ids
    donna, frank, el = (blockade.character(name) for name in ("Donna", "Frank", "El"))
    do("roll.declare", "Donna", character="Donna", stakes="Force a way past", contested=True, violent=True)
    do("roll.justify", "Donna", character="Donna", trait=donna["traits"][0]["id"])
    for name, sheet in (("Frank", frank), ("El", el)):
        do("roll.join", name, character=name)
        do("roll.justify", name, character=name, item=sheet["items"][0]["id"])
    do("roll.justify", "El", character="El", trait=el["traits"][0]["id"])
    do("roll.oppose", character="Follower 1", stakes="Hold the road")
    for name in FOLLOWERS:
        if name != "Follower 1":
            do("roll.join", character=name)
        do("roll.justify", character=name, item=blockade.character(name)["items"][0]["id"])
    do("roll.ready", "Donna", character="Donna", dice=[6, 4])

    view = blockade.view("El")
    assert [part(side, "roller", "modifier") for side in view["roll"]["sides"]] == [
        (ids("Donna"), 5),
        (ids("Follower 1"), 6),
    ]
    assert view["waiting"] == [{"seat": blockade.seats["GM"], "character": ids("Follower 1"), "for": "ready"}]

    do("roll.ready", character="Follower 1", dice=[3, 3])

    view = blockade.view()
    assert [part(side, "dice", "total") for side in view["last_roll"]["sides"]] == [
        ([6, 4], 15),
        ([3, 3], 12),
    ]
    assert part(view["last_roll"], "winner", "effectiveness", "outcome") == (ids("Donna"), 3, None)
    assert [one["stamina"] for one in view["characters"]] == [8, 7, 6, 2, 2, 2]
    assert part(view["conflict"], "status", "round", "turn") == ("running", 1, ids("Donna"))
    assert (view["conflict"]["order"], view["roll"]) == (ids(["Donna", "Frank", "El", *FOLLOWERS]), None)

    do("concession.offer", character="Follower 1", to="Donna", terms="We stand aside.")
    for name in FOLLOWERS[1:]:
        do("concession.sign", character=name)
    do("concession.accept", "Donna", character="Donna")
    assert part(blockade.view()["concession"], "stage", "voted", "verdict") == ("narrating", [], None)

    do("concession.narrate", character="Follower 1")

    conflict = blockade.view("El")["conflict"]
    assert part(conflict, "status", "winner", "turn", "taken_out") == (
        "ended",
        "Pilgrims",
        None,
        ids(FOLLOWERS),
    )


def test_the_reply_has_the_last_seq_and_an_id_only_if_something_was_made(blockade):
    passed = blockade.do("turn.pass", "Donna", character="Donna")
    assert passed == {"seq": blockade.view()["seq"]}

    made = blockade.do("effect.add", name="Smoke", rounds=2)

    (effect,) = blockade.view("Donna")["conflict"]["effects"]
    assert part(effect, "id", "name", "rounds") == (made["id"], "Smoke", 2)


@pytest.mark.parametrize(
    ("by", "type", "fields", "refusal"),
    [
        ("Frank", "turn.pass", {"character": "Donna"}, (403, "not_yours")),
        ("Frank", "undo", {}, (403, "gm_only")),
        ("Watcher", "vote.cast", {"verdict": "fair"}, (403, "spectator")),
        ("Donna", "turn.pass", {"character": "unknown"}, (404, "not_found")),
        ("Donna", "turn.use", {"character": "Donna", "item": "unknown"}, (404, "not_found")),
        ("Frank", "turn.pass", {"character": "Frank"}, (409, "out_of_turn")),
        ("Donna", "turn.move", {"character": "Donna", "feet": 46}, (409, "too_far")),
        ("Donna", "turn.pass", {"character": "Donna", "step": 1}, (409, "stale")),
        ("Donna", "turn.move", {"character": "Donna", "feet": -1}, (422, "invalid")),
        ("Donna", "turn.dance", {}, (422, "unknown_command")),
        ("GM", "seat.join", {}, (422, "unknown_command")),
        (
            "GM",
            "character.adjust",
            {"character": "El", "stamina": -1, "fate_points": 9_999},
            (422, "invalid"),
        ),
        ("Donna", "chat.say", {"text": "a" * 2**20}, (413, "too_large")),
    ],
)
def test_a_refusal_has_its_status_and_changes_nothing(blockade, by, type, fields, refusal):
    blockade.join("Watcher", "spectator")
    before = blockade.view()

    assert problem(blockade.send(type, by, **fields)) == refusal
    assert blockade.view() == before


def test_a_button_pressed_twice_is_stale_the_second_time(blockade):
    step = blockade.view("Donna")["step"]
    blockade.do("turn.pass", "Donna", character="Donna", step=step)

    assert problem(blockade.send("turn.pass", "Donna", character="Donna", step=step)) == (409, "stale")


def test_a_repeated_key_returns_the_first_reply_and_does_nothing_again(blockade):
    first = blockade.do("effect.add", key="one", name="Smoke", rounds=2)
    blockade.do("chat.say", text="Meanwhile")
    before = blockade.view()

    assert blockade.do("effect.add", key="one", rounds=2, name="Smoke") == first
    assert blockade.view() == before


def test_a_repeated_key_is_answered_even_when_the_move_is_stale_or_was_undone(blockade):
    move = {"key": "one", "character": "Donna", "step": blockade.view()["step"]}
    first = blockade.do("turn.pass", "Donna", **move)
    assert blockade.do("turn.pass", "Donna", **move) == first

    blockade.do("undo")

    assert blockade.do("turn.pass", "Donna", **move) == first
    assert blockade.view()["conflict"]["round"] == 0


def test_a_repeated_undo_goes_no_further_back(blockade):
    blockade.do("turn.pass", character="Donna")

    assert blockade.do("undo", key="one") == blockade.do("undo", key="one")
    assert blockade.view()["conflict"]["status"] == "running"


@pytest.mark.parametrize(("type", "fields"), [("chat.say", {"text": "Other"}), ("undo", {}), ("rest", {})])
def test_a_key_with_another_body_is_refused(blockade, type, fields):
    blockade.do("chat.say", key="one", text="First")

    assert problem(blockade.send(type, key="one", **fields)) == (422, "key_reused")


def test_each_seat_has_keys_of_its_own(blockade):
    replies = [blockade.do("chat.say", by, key="one", text="Hello") for by in ("Donna", "Frank")]

    assert replies[1]["seq"] == replies[0]["seq"] + 1


def test_a_refusal_is_not_remembered(blockade):
    assert blockade.send("turn.pass", "Frank", key="one", character="Frank").status_code == 409
    blockade.do("turn.pass", character="Donna")
    blockade.do("turn.pass", character="Donna")

    assert blockade.send("turn.pass", "Frank", key="one", character="Frank").status_code == 200


def test_an_overlong_key_is_refused(blockade):
    assert problem(blockade.send("chat.say", key="k" * 256, text="Hello")) == (422, "invalid")
