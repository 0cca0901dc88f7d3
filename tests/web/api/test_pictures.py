"""Pictures: what is taken in, who may fetch it, how long it is kept, and the way out and back."""

import base64
import io
import json
import random
import struct
import time
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms

from app.campaigns.files import pictures as file_pictures
from app.campaigns.pictures import encoder
from app.rules import limits
from app.rules.engine.event import EVENTS
from app.rules.engine.fields import _declared
from app.rules.values import Mark, Value
from app.store import pictures
from tests import campaign_files
from tests.api import Campaign
from tests.apps import serving
from tests.campaign_files import exported, imported
from tests.leftovers import delete, stored
from tests.pictures import fetched, picture, saved, send, upload
from tests.problems import problem


def table(client):
    campaign = Campaign(client, "fate")
    campaign.join("Ines"), campaign.join("Brak"), campaign.join("Watcher", "spectator")
    return campaign


@pytest.fixture
def game(client):
    return table(client)


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def near(pixel, colour):
    return all(abs(got - wanted) < 12 for got, wanted in zip(pixel, colour, strict=True))


def seen_by(game, id):
    return {name for name in game.tokens if game.get(f"/pictures/{id}", name).status_code == 200}


def erase(game, id, by="GM"):
    return game.client.delete(f"/api/campaigns/{game.id}/pictures/{id}", headers=game.headers(by))


KINDS = {
    "JPEG": (picture("JPEG"), (255, 0, 0)),
    "CMYK": (picture("JPEG", mode="CMYK", colour=(0, 255, 255, 0)), (255, 0, 0)),
    "WebP": (picture("WEBP"), (255, 0, 0)),
    "animated GIF": (picture("GIF", append_images=[Image.new("RGB", (64, 48), "blue")]), (255, 0, 0)),
    "transparent PNG": (picture(mode="RGBA", colour=(255, 0, 0, 128)), (255, 0, 0, 128)),
    "16-bit PNG": (picture(mode="I;16", colour=32_896), (128, 128, 128)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_kept_as_webp_in_its_own_colours(game, kind):
    content, colour = KINDS[kind]

    reply = send(game, content)

    image = Image.open(io.BytesIO(game.client.get(reply.json()["url"], headers=game.headers()).content))
    assert (reply.status_code, image.format, image.size, image.n_frames) == (201, "WEBP", (64, 48), 1)
    assert near(image.getpixel((30, 20)), colour)


def test_a_phones_photo_is_turned_upright_scaled_and_stripped(game):
    photo, exif = Image.new("RGB", (4000, 3000), "red"), Image.Exif()
    photo.paste("blue", (0, 0, 2000, 3000))  # the left, which is the top once it is turned clockwise
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "12 Secret Street"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()

    id = upload(game, saved(photo, "JPEG", exif=exif, icc_profile=profile) + b"Secret, after its end")

    image = fetched(game, id)
    assert (image.size, fetched(game, id, small=True).size) == ((1200, 1600), (192, 192))
    assert near(image.getpixel((600, 100)), (0, 0, 255)) and near(image.getpixel((600, 1500)), (255, 0, 0))
    assert not {"exif", "icc_profile", "xmp"} & image.info.keys()
    assert b"Secret" not in game.get(f"/pictures/{id}").content


def claiming(width, height):
    """A small PNG whose header gives this size."""
    png, header = picture(), b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


REFUSED = {
    "not a picture": (b"Name,Stamina\nEl,7", 422, "not_a_picture"),
    "empty": (b"", 422, "not_a_picture"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", 422, "not_a_picture"),
    "SVG": (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', 422, "not_a_picture"),
    "60 megapixels": (claiming(10_000, 6_001), 413, "too_large"),
    "20 MB": (picture() + bytes(21 * 2**20), 413, "too_large"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(game, cause):
    content, *refusal = REFUSED[cause]

    reply = send(game, content)

    assert list(problem(reply)) == refusal
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_that_is_cut_short_is_refused(game, format):
    whole = saved(noise((200, 200)), format)

    assert problem(send(game, whole[: len(whole) // 2])) == (422, "damaged_picture")


def test_sixty_megapixels_are_taken(game):
    assert fetched(game, upload(game, picture(size=(10_000, 6_000), mode="1", colour=1))).size == (1600, 960)


def test_even_noise_is_kept_small(game):
    id = upload(game, saved(noise((1600, 1600)), "JPEG", quality=95))

    assert len(game.get(f"/pictures/{id}").content) <= encoder.MOST_BYTES


def test_a_spectator_uploads_nothing(game):
    assert problem(send(game, picture(), "Watcher")) == (403, "spectator")


def test_a_portrait_is_set_kept_copied_taken_away_and_undone(game):
    id = upload(game, by="Ines")
    game.do("character.create", "Ines", name="Ines", portrait=id)
    game.do("character.update", "Ines", character="Ines", notes="Tall", portrait=None)
    game.do("character.copy", character="Ines")
    assert [one["portrait"] for one in game.view("Brak")["characters"]] == [id, id]

    game.do("character.update", "Ines", character="Ines", portrait="")
    assert game.character("Ines")["portrait"] is None
    game.do("undo")
    assert game.character("Ines")["portrait"] == id


def test_a_picture_is_as_secret_as_what_it_is_on(client_on_both):
    game = table(client_on_both)
    own, villain = upload(game, by="Ines"), upload(game)
    game.do("character.create", name="Voss", visibility="hidden", portrait=villain)
    assert (seen_by(game, own), seen_by(game, villain)) == ({"GM", "Ines"}, {"GM"})
    assert game.get(f"/pictures/{villain}", "Ines").text == game.get("/pictures/x0123456789a", "Ines").text
    assert villain not in game.page("/archive/pictures", "Ines").text

    game.do("character.update", character="Voss", seat=game.seats["Brak"], visibility="hidden")
    assert seen_by(game, villain) == {"GM", "Brak"}

    shown = game.do("character.update", character="Voss", visibility="veiled")["seq"]
    game.do("character.update", character="Voss", portrait="")
    assert villain in game.page(f"/archive/replay/{shown}", "Watcher").text
    assert seen_by(game, villain) == set(game.tokens)


def test_a_scenes_picture_and_a_handout_are_secret_until_they_are_shown(game):
    view, letter = upload(game), upload(game)
    scene = game.do("scene.prepare", name="The flats", picture=view)["id"]
    handout = game.do("world.add", kind="handout", name="The letter", picture=letter, hidden=True)["id"]
    assert (seen_by(game, view), seen_by(game, letter)) == ({"GM"}, {"GM"})

    game.do("scene.begin", prepared=scene)
    assert (seen_by(game, view), seen_by(game, letter)) == (set(game.tokens), {"GM"})
    game.do("world.reveal", entry=handout)
    assert seen_by(game, letter) == set(game.tokens)
    game.do("board.background", picture=(floor := upload(game)))
    assert seen_by(game, floor) == set(game.tokens)


def test_nobody_can_put_on_show_a_picture_that_they_may_not_see(game):
    secret, elsewhere = upload(game), upload(Campaign(game.client))
    game.do("character.create", name="Voss", visibility="hidden", portrait=secret)

    replies = [
        game.send("character.create", by, name="Spy", portrait=id)
        for by, id in (("Ines", secret), ("Ines", "x0123456789a"), ("GM", elsewhere))
    ]

    assert {(problem(reply), reply.json()["detail"]) for reply in replies} == {
        ((404, "not_found"), "There is no such picture.")
    }
    assert (len(game.view()["characters"]), seen_by(game, secret)) == (1, {"GM"})


def test_erasing_makes_room_in_a_full_campaign(game, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_MEGABYTES", 0.05)
    large = saved(noise((150, 150)), "PNG")
    first = upload(game, large)

    assert problem(send(game, large)) == (409, "limit")
    erase(game, first).raise_for_status()
    upload(game, large)


def test_unused_pictures_give_way_to_newer_ones_and_then_to_time(database_url, monkeypatch):
    monkeypatch.setattr(limits, "UNUSED_PICTURES", 2)
    with serving(database_url) as client:
        game = table(client)
        used = upload(game)
        game.do("character.create", name="Voss", portrait=used)
        game.do("undo")
        ids = [used, *(upload(game) for _ in range(3))]
        assert [bool(seen_by(game, id)) for id in ids] == [True, False, True, True]

    monkeypatch.setattr(pictures, "UNUSED_FOR", 0)
    with serving(database_url) as game.client:
        deadline = time.monotonic() + 10
        while seen_by(game, ids[-1]) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert [bool(seen_by(game, id)) for id in ids] == [True, False, False, False]


@pytest.mark.parametrize("how", ["erased", "deleted with its campaign"])
def test_a_picture_leaves_the_database(client_on_both, database_url, how):
    game = table(client_on_both)
    id = upload(game, saved(noise((40, 40)), "PNG"))
    game.do("character.create", name="Voss", portrait=id)
    pixels = game.get(f"/pictures/{id}").content[100:140].lower()
    assert id.encode() in stored(database_url)
    assert pixels in stored(database_url) or database_url.startswith("postgres")

    (erase(game, id) if how == "erased" else delete(game)).raise_for_status()

    assert id.encode() not in stored(database_url) and pixels not in stored(database_url)


def test_no_undo_brings_an_erased_picture_back(game):
    regret, kept = upload(game), upload(game)
    game.do("character.create", "GM", name="Voss", portrait=regret)
    game.do("world.add", kind="handout", name="The map", picture=regret)
    game.do("character.update", character="Voss", portrait=kept)
    assert problem(erase(game, regret, "Ines")) == (403, "gm_only")

    erase(game, regret).raise_for_status()
    assert game.character("Voss")["portrait"] == kept
    game.do("undo")

    assert (game.character("Voss")["portrait"], seen_by(game, regret)) == (None, set())
    assert regret.encode() not in exported(game)
    assert problem(erase(game, regret)) == (404, "not_found")


def test_every_picture_in_an_event_is_marked_for_erasing():
    def kinds(kind):
        yield kind
        for inner in kind.__subclasses__():
            yield from kinds(inner)

    values = [
        one for one in kinds(Value) if one in EVENTS.values() or one.__module__.startswith("app.rules.core")
    ]
    marks = {
        f"{kind.__name__}.{name}": _declared(kind, None)[name].mark
        for kind in values
        for name in kind.__annotations__.keys() & {"portrait", "picture", "background"}
    }

    assert marks and {name for name, mark in marks.items() if mark is not Mark.PICTURE} == set()


@pytest.fixture
def pictured(game):
    game.open, game.hidden = (
        upload(game, saved(noise((400, 400)), "PNG")),
        upload(game, KINDS["transparent PNG"][0]),
    )
    game.unused = upload(game)
    game.do("character.create", name="Ines", portrait=game.open)
    game.do("character.create", name="Voss", portrait=game.hidden, visibility="hidden")
    return game


def test_an_export_comes_back_with_its_pictures_as_they_were(pictured, client_on_both):
    file = exported(pictured)

    copy = imported(client_on_both, json.dumps(json.loads(file), indent=1, sort_keys=True).encode("utf-16"))

    assert (copy.warnings, exported(copy)) == ([], file)
    for path in (f"/pictures/{pictured.open}", f"/pictures/{pictured.hidden}"):
        assert [copy.get(path, small=s).content for s in (0, 1)] == [
            pictured.get(path, small=s).content for s in (0, 1)
        ]
    assert [len(seen_by(copy, id)) for id in (pictured.open, pictured.hidden, pictured.unused)] == [4, 1, 0]


def with_first_picture(game, content):
    file = json.loads(exported(game))
    file["pictures"][0] = json.loads(file_pictures.written(game.open, content))
    return json.dumps(file).encode()


@pytest.mark.parametrize("content", [b"<script>", claiming(30_000, 30_000)], ids=["no picture", "a bomb"])
def test_a_files_pictures_are_checked_as_uploads_are(pictured, content):
    reply = campaign_files.upload(pictured.client, with_first_picture(pictured, content))

    assert problem(reply) == (422, "impossible_file")


def test_a_files_picture_that_is_not_as_we_write_them_is_encoded_afresh(pictured):
    copy = imported(pictured.client, with_first_picture(pictured, picture("WEBP", xmp=b"Secret")))

    assert b"Secret" not in copy.get(f"/pictures/{pictured.open}").raise_for_status().content


def test_an_altered_picture_is_refused_and_a_missing_one_is_a_warning(pictured):
    file = json.loads(exported(pictured))
    file["pictures"][1]["webp"] = [base64.b64encode(picture("WEBP")).decode()]
    assert problem(campaign_files.upload(pictured.client, json.dumps(file))) == (422, "altered_file")

    del file["pictures"][1]
    copy = imported(pictured.client, json.dumps(file))

    assert copy.warnings == ["The file lacks 1 picture that the campaign used."]
    copy.do("character.copy", character="Voss")
    assert len(json.loads(exported(copy))["pictures"]) == 1


def test_pictures_do_not_count_towards_the_size_of_a_file(game, monkeypatch):
    game.do("character.create", name="Voss", portrait=upload(game, saved(noise((900, 900)), "PNG")))
    monkeypatch.setattr("app.campaigns.files.importing.MEGABYTES", 0.25)
    file = exported(game)
    assert len(file) > 2**19

    imported(game.client, file)
    padded = file.replace(b'"commands":', b'"odd":[%b0],"commands":' % (b"0," * 2**18))
    assert problem(campaign_files.upload(game.client, padded)) == (413, "too_large")
