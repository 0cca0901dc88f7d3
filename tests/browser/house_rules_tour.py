"""The layout check's tour of play under house rules: a race, waiting for allies, and an anonymous vote."""

from tests.browser.hands import catch_up, unfold


def under_house_rules(table):
    table.make_characters()
    rules = {"fair_needs": "two_thirds", "ballots": "anonymous"}
    if not table.fate:
        rules |= {"contested_anytime": True, "wait_for_allies": True, "fate_point_bonus": False}
    table.do("campaign.update", settings=rules)
    gm, hero, friend = (table.sit(name) for name in ("GM", table.hero, table.friend))
    if not table.fate:
        unfold(hero, "Make a Roll")
        unfold(hero, "Against someone")
        yield "picking-rivals", hero
        rivals = table.campaign.ids([table.foe, table.other_foe])
        table.play("roll.declare", table.hero, stakes=table.words.prose, contested=True, rivals=rivals)
        table.play("roll.oppose", table.foe, stakes=table.words.prose)
        table.play("roll.ready", table.hero)
        catch_up(table.campaign, gm, hero, friend)
        yield "a-rival-is-asked", gm
        yield "waiting-for-an-ally", hero
        yield "an-ally-is-asked", friend
        table.play("roll.join", table.friend)
        catch_up(table.campaign, friend)
        yield "an-ally-has-joined", friend
        table.play("roll.cancel", table.hero)
    table.conflict()
    table.play("concession.offer", table.hero, to=table.foe, terms=table.words.prose)
    table.play("concession.reject", table.foe)
    table.do("vote.cast", table.hero, verdict="fair")
    catch_up(table.campaign, gm, hero)
    yield "an-anonymous-ballot", hero
    yield "a-lone-ballot", gm
    table.do("vote.cast", table.friend, verdict="frivolous")
    table.do("vote.cast", verdict="abstain")
    catch_up(table.campaign, hero)
    yield "a-tally", hero
