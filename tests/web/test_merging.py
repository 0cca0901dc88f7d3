from random import Random

import pytest

from app.web.merging import OR, merged


@pytest.mark.parametrize(
    ("opened", "typed", "now", "kept"),
    [
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a", "a\nmine", "a\ntheirs", "a\ntheirs\nmine"),
        ("", "mine", "theirs", "theirs\nmine"),
        ("a\nb", "a\nmine", "a\ntheirs", f"a\ntheirs\n{OR}\nmine"),
        ("a\nb\nc", "b\nc", "a\nb\nc\nd", "b\nc\nd"),
        ("a", "", "a, reworded", "a, reworded"),
        ("a\r\nb", "a\nb\nmine", "theirs\r\na\r\nb", "theirs\na\nb\nmine"),
    ],
)
def test_two_edits_of_one_text(opened, typed, now, kept):
    assert merged(opened, typed, now) == kept


@pytest.mark.parametrize("length", [0, 3, 30, 1_200])
def test_no_line_that_either_wrote_is_lost(length):
    chance = Random(length)
    for _ in range(20):
        opened = [chance.choice(["", "", "a", "b", "c"]) for _ in range(length)]
        mine, theirs = ([line for line in opened if chance.random() < 0.8] for _ in range(2))
        for number in range(4):
            for name, lines in (("mine", mine), ("theirs", theirs)):
                lines.insert(chance.randint(0, len(lines)), f"{name} {number}")

        kept = merged(*("\n".join(lines) for lines in (opened, mine, theirs))).split("\n")

        assert set(kept) >= {line for line in mine + theirs if " " in line}
