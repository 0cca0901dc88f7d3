import re

import pytest

from app.campaigns.archive import recaps
from tests.api import blockade


@pytest.fixture
def evening(client):
    """A session of three scenes, with a conflict in the second, and a scene that was taken back."""
    campaign = blockade(client, start=False)
    campaign.do("session.start")
    campaign.do("scene.start", name="The inn", description="Smoke and wet wool.", cast=campaign.ids(["El"]))
    campaign.ford = campaign.do("scene.start", name="The ford")["seq"]
    parties = [{"name": "Pilgrims", "characters": campaign.ids(["Donna"])}]
    campaign.do(
        "conflict.start", objective="Cross it", parties=parties, situation="The river", initiator="Donna"
    )
    campaign.do("conflict.end", winner="Pilgrims")
    campaign.do("scene.start", name="A mistake")
    campaign.do("undo")
    campaign.shrine = campaign.do("scene.start", name="The shrine")["seq"]
    campaign.do("chat.say", text="Good night.")
    return campaign


def found(text, *words):
    return re.findall("|".join(words), text)


def test_a_session_is_told_by_its_scenes(evening):
    page = evening.page("/archive", "Donna").text.partition('class="contents"')[0]

    assert found(
        page, "The inn", "wet wool", "With El", "The ford", "Cross it", "A mistake", "The shrine"
    ) == [
        *("The inn", "wet wool", "With El"),
        *("The ford", "Cross it", "The shrine"),
    ]


def test_the_chronicle_has_a_heading_for_each_scene(evening):
    text = evening.page("/archive/chronicle.md", "Donna").text

    assert found(text, "(?m)^### .*") == [
        "### Scene: The inn",
        "### Scene: The ford",
        "### Cross it",
        "### Scene: The shrine",
    ]
    assert "### Scene: The inn\n\nSmoke and wet wool.\n" in text


def test_last_time_names_the_scenes(evening):
    evening.do("session.start")

    assert (
        "Scenes: The inn, then The ford, then The shrine." in evening.page("/archive/last-time", "Donna").text
    )


def test_the_replay_shows_the_scene_of_its_moment_and_scrubs_within_it(evening):
    then, now = (
        evening.page(f"/archive/replay/{seq}", "Donna").text for seq in (evening.ford, evening.shrine)
    )

    assert re.search(r'id="scene-head".*?<b[^>]*>(.*?)<', then, re.S)[1] == "The ford"
    assert f'min="{evening.ford}"' in then
    assert f'min="{evening.shrine}"' in now


def test_a_session_of_many_scenes_is_told_a_page_at_a_time_and_none_is_lost(client):
    campaign = blockade(client, start=False)
    campaign.do("session.start")
    names = [f"Room {number:02}" for number in range(recaps.SCENES + 3)]
    for name in names:
        campaign.do("scene.start", name=name)
    latest = campaign.page("/archive").text
    earlier = client.get(re.search(r'href="([^"]*until=\d+)"', latest)[1], headers=campaign.headers()).text

    assert (
        found("".join(page.partition("contents-title")[0] for page in (earlier, latest)), r"Room \d\d")
        == names
    )
