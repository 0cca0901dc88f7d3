"""The examples' pictures, drawn from flat shapes: a face for each character, and ground for each scene."""

import io
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from app.campaigns.pictures.encoder import SMALL
from app.store.pictures import Images

_SCALE = 6  # a face is laid out on a square of 100, drawn large and scaled down, which smooths its edges
_GROUND = 1200, 400
_INK = "#2a211c"


class Likeness(NamedTuple):
    ground: str
    skin: str
    hair: str
    clothes: str
    head: Literal["short", "long", "bun", "bald", "scarf", "cap", "hood", "antlers"]
    beard: bool = False
    glasses: bool = False
    mood: Literal[-1, 0, 1] = 0


_FACES = {
    "Mara": Likeness("#bfe0da", "#b97a52", "#2b1d1a", "#b5392f", "scarf", mood=1),
    "Oswin": Likeness("#e9dcb8", "#edc3a0", "#b9b6ae", "#4d4a80", "bald", beard=True, glasses=True),
    "Tamsin": Likeness("#c5d6ee", "#f3cdb0", "#b5532a", "#dfa92c", "long", mood=1),
    "Captain Rusk": Likeness("#e8b9a0", "#d49a74", "#3a2e2a", "#1f3350", "cap", beard=True, mood=-1),
    "Deckhand": Likeness("#d8cfc0", "#8a5a3c", "#1d1715", "#5f7f8c", "short"),
    "Donna": Likeness("#f0d7a8", "#a96c47", "#241a17", "#8c3b2e", "bun", mood=1),
    "Frank": Likeness("#c5d6ee", "#efc19e", "#a8622d", "#6f7780", "short", beard=True),
    "El": Likeness("#dcc9e8", "#e6bf9f", "#e9e6df", "#5b4a86", "long", glasses=True, mood=1),
    "Follower 1": Likeness("#cfdcb0", "#e2b28e", "#3a2e2a", "#3f6b34", "hood", mood=-1),
    "Follower 2": Likeness("#cfdcb0", "#8a5a3c", "#1d1715", "#56702c", "hood", beard=True, mood=-1),
    "Follower 3": Likeness("#cfdcb0", "#c68c62", "#3a2e2a", "#2f5d46", "hood"),
    "Thorn Warden": Likeness("#27402c", "#8d7148", "#4c7a35", "#4a3a24", "antlers", beard=True, mood=-1),
}


@cache
def portrait(name: str) -> Images | None:
    return _images(_face(_FACES[name]).reduce(2)) if name in _FACES else None


@cache
def background(scene: str) -> Images | None:
    if scene not in _GROUNDS:
        return None
    image = Image.new("RGB", (2 * _GROUND[0], 2 * _GROUND[1]))
    _GROUNDS[scene](_Pen(image, 2), Random(scene))
    return _images(image.reduce(2))


class _Pen:
    def __init__(self, image: Image.Image, scale: int) -> None:
        self._draw, self._scale = ImageDraw.Draw(image), scale

    def _at(self, numbers: tuple[float, ...]) -> list[float]:
        return [number * self._scale for number in numbers]

    def oval(self, colour: str, *box: float) -> None:
        self._draw.ellipse(self._at(box), colour)

    def box(self, colour: str, *box: float, corner: int = 0) -> None:
        self._draw.rounded_rectangle(self._at(box), corner * self._scale, colour)

    def cut(self, colour: str, start: int, end: int, *box: float) -> None:
        """Part of an oval, between two angles that run clockwise from three o'clock."""
        self._draw.chord(self._at(box), start, end, colour)

    def arc(self, colour: str, start: int, end: int, *box: float, width: float = 1.6) -> None:
        self._draw.arc(self._at(box), start, end, colour, round(width * self._scale))

    def line(self, colour: str, *points: float, width: float = 1.8) -> None:
        self._draw.line(self._at(points), colour, round(width * self._scale), joint="curve")


def _face(look: Likeness) -> Image.Image:
    image = Image.new("RGB", (100 * _SCALE, 100 * _SCALE), look.ground)
    pen = _Pen(image, _SCALE)
    _behind_the_head(pen, look)
    pen.oval(look.clothes, 10, 78, 90, 135)
    pen.box(look.skin, 42, 66, 58, 86, corner=7)
    pen.oval(look.skin, 27, 20, 73, 77)
    if look.beard:
        pen.cut(look.hair, 10, 170, 27, 26, 73, 84)
        pen.oval(look.skin, 41, 61, 59, 71)
    _on_the_head(pen, look)
    for x, inward in ((40, 1), (60, -1)):
        pen.oval(_INK, x - 2.4, 47, x + 2.4, 52.5)
        pen.line(_INK, x - 5 * inward, 42.5, x + 4 * inward, 45 if look.mood < 0 else 42)
        if look.glasses:
            pen.arc(_INK, 0, 360, x - 8, 42, x + 8, 58, width=1.3)
    if look.mood > 0:
        pen.arc(_INK, 25, 155, 41, 55, 59, 68)
    elif look.mood < 0:
        pen.arc(_INK, 215, 325, 42, 64, 58, 75)
    else:
        pen.line(_INK, 44, 66, 56, 66)
    return image


def _behind_the_head(pen: _Pen, look: Likeness) -> None:
    if look.head in ("long", "scarf"):
        pen.box(look.hair, 20, 16, 80, 92, corner=28)
    elif look.head == "bun":
        pen.oval(look.hair, 38, 3, 62, 26)
    elif look.head == "bald":
        pen.oval(look.hair, 22, 32, 78, 62)
    elif look.head == "hood":
        pen.box(look.clothes, 17, 9, 83, 100, corner=33)
    elif look.head == "antlers":
        for out in (-1, 1):
            pen.line(look.skin, 50 + 14 * out, 28, 50 + 24 * out, 16, 50 + 22 * out, 3, width=4)
            pen.line(look.skin, 50 + 24 * out, 16, 50 + 36 * out, 13, width=3)


def _on_the_head(pen: _Pen, look: Likeness) -> None:
    if look.head == "cap":
        pen.box(look.clothes, 22, 12, 78, 34, corner=9)
        pen.box(_INK, 24, 32, 76, 39, corner=3)
        pen.oval("#ecc05e", 46, 19, 54, 27)
    elif look.head != "bald":
        pen.cut(look.clothes if look.head in ("scarf", "hood") else look.hair, 188, 352, 25, 15, 75, 66)


def _ferry(pen: _Pen, chance: Random) -> None:
    pen.box("#28485c", 0, 0, *_GROUND)
    for _ in range(140):
        x, y = chance.randrange(-20, 1200), chance.randrange(-10, 400)
        pen.arc("#5f8ba1", 20, 160, x, y, x + 34, y + 12, width=2)
    for colour, inset in (("#4b3222", 0), ("#a97c4f", 9)):
        pen.cut(colour, 90, 270, 8 + inset, 62 + inset, 620 - inset, 338 - inset)
        pen.box(colour, 290, 62 + inset, 1192 - inset, 338 - inset, corner=24)
    for y in range(92, 330, 27):
        pen.line("#8b6139", 60 + abs(200 - y), y, 1180, y, width=2)


def _road(pen: _Pen, chance: Random) -> None:
    pen.box("#6f8f4e", 0, 0, *_GROUND)
    pen.line("#c8ad7c", -20, 230, 300, 190, 650, 215, 950, 185, 1220, 200, width=96)
    pen.line("#6fa6c4", 1130, -20, 1090, 120, 1125, 260, 1085, 420, width=90)
    for _ in range(90):
        x, y = chance.randrange(-20, 980), chance.choice((-15, 320)) + chance.randrange(80)
        size = chance.randrange(20, 38)
        pen.oval("#2f5233", x - size, y - size, x + size, y + size)
        pen.oval(chance.choice(("#3f6b3c", "#4d7a3f")), x - size, y - size, x + size - 8, y + size - 8)


_GROUNDS: dict[str, Callable[[_Pen, Random], None]] = {"The wrong shore": _ferry, "The blockade": _road}


def _images(image: Image.Image) -> Images:
    small, large = io.BytesIO(), io.BytesIO()
    image.resize((SMALL, SMALL), Image.Resampling.LANCZOS).save(small, "WEBP", quality=85)
    image.save(large, "WEBP", quality=85)
    return Images(small.getvalue(), large.getvalue())
