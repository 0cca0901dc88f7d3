def test_a_group_is_offered_the_fate_point_of_whoever_still_has_one(blockade):
    blockade.build_the_roll()
    blockade.do("roll.invoke", character="Follower 1", label="Rooted")

    (invoke,) = [move for move in blockade.view("GM")["moves"] if move["command"]["type"] == "roll.invoke"]

    assert (invoke["command"]["character"], invoke["reason"]) == (blockade.id("Follower 2"), None)
    assert "Follower 2&#39;s fate point" in blockade.page("GM")
