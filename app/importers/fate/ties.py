"""What a stunt is tied to: in brackets, `(+2 to attack with Fight)`, or in the books' phrasing."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from app.importers import cells
from app.importers.cells import QUOTED, SIGN, Unreadable
from app.rules.fate.state import RolledAs
from app.rules.values import Value, match_key

# What follows the bonus, inside the brackets.
BRACKETED = rf' (?:to|with) (?:{QUOTED}(?!")|[^()"\n])+'
LIMITED = re.compile(r"\bonce\b|\btwice\b|fate points?\b|\bper (?:scene|session|conflict)", re.IGNORECASE)

_ACTIONS: Mapping[RolledAs, str] = {
    "overcome": r"overcom(?:es?|ing)",
    "advantage": r"(?:creat(?:e|ing) (?:an )?)?advantages?",
    "attack": r"attack(?:s|ing)?",
    "defend": r"defend(?:s|ing)?|defen[cs]es?",
}
_WORD = re.compile(r"[^\W\d][\w'’-]*|\S")
_JOINING = frozenset({"or", "and", ",", "/"})
_FILLERS = _JOINING | {
    *("to", "on", "with", "using", "use", "for", "i", "you", "a", "an", "all", "any", "my", "your", "the"),
    *("bonus", "roll", "rolls", "action", "actions", "obstacle", "obstacles", "made", "making", "create"),
    *("creating", "skill", "attempts"),
}
_BONUS = re.compile(r"(?<![\w(])\+[1-9]\b")
_NOT_THEIR_OWN = re.compile(
    r"\b(?:all(?:y|ies)|opponents?|enem(?:y|ies)|gives?|grants?|not|never)\b[^.,]*$", re.IGNORECASE
)
_OR = re.compile(r"(?:^| )(?:or|and) |/")
_LONGEST_CLAUSE = 200
_HINT = "(+2 to attack or defend with Fight or Shoot)"


class Tie(Value):
    skills: tuple[str, ...] = ()
    actions: tuple[RolledAs, ...] = ()


def read(bracketed: str, listed: Iterable[str]) -> Tie:
    """`listed` are the campaign's skills."""
    found = re.fullmatch(r"(?:to (?P<actions>[^\"]+?))?(?:(?:^| )with (?P<skills>.+))?", bracketed.strip())
    named = _alternatives(found["actions"] or "") if found else []
    actions = tuple(action for name in named if (action := _action(name)))
    if found is None or len(actions) < len(named):
        raise Unreadable(f"The actions are overcome, create an advantage, attack and defend: {_HINT}.")
    ours, skills = set(map(match_key, listed)), list[str]()
    for entry in cells.split_at_commas(found["skills"] or ""):
        skills += [entry] if match_key(entry) in ours else map(_unquoted, _alternatives(entry))
    return Tie(tuple(skills), actions)


def written(tie: Tie) -> str:
    """With a space before it, to follow a bonus."""
    actions = ("create an advantage" if action == "advantage" else action for action in tie.actions)
    skills = ", ".join(cells.quoted(one) if _OR.search(one) else cells.listed(one) for one in tie.skills)
    words = (f" to {', '.join(actions)}" if tie.actions else "") + (f" with {skills}" if skills else "")
    return words + " " if words.endswith('"') else words  # a quotation ends before a space, not a bracket


def renamed(stunts: str, names: Mapping[str, str]) -> str:
    """A cell of stunts, with these skills renamed in its ties. `names` are by `match_key`."""

    def rewritten(found: re.Match[str]) -> str:
        try:
            tie = read(found["tie"], ())
        except Unreadable:
            return found[0]
        skills = tuple(names.get(match_key(skill), skill) for skill in tie.skills)
        return found[0] if skills == tie.skills else f"({found['bonus']}{written(tie.but(skills=skills))})"

    return re.sub(rf"\((?P<bonus>{SIGN}\d+)(?P<tie>{BRACKETED})\)", rewritten, stunts)


def in_prose(text: str, skills: Iterable[str]) -> Tie | None:
    """As in "+2 to overcome with Athletics when…", if that is the only way to read it.

    The one bonus must be the character's own, free to use, and followed by both an action and a skill.
    """
    bonus = _BONUS.search(text)
    if bonus is None or _BONUS.search(text, bonus.end()) or LIMITED.search(text):
        return None
    if _NOT_THEIR_OWN.search(text[max(0, bonus.start() - _LONGEST_CLAUSE) : bonus.start()]):
        return None
    named = _named(_WORD.findall(match_key(text[bonus.end() :][:_LONGEST_CLAUSE])), _spellings(skills))
    if len(list(groupby(named, key=lambda one: bool(one.skills)))) != 2:  # none, or each skill has its action
        return None
    return Tie(
        tuple(dict.fromkeys(skill for one in named for skill in one.skills)),
        tuple(dict.fromkeys(action for one in named for action in one.actions)),
    )


def _named(words: Sequence[str], skills: Mapping[str, str]) -> list[Tie]:
    """Each skill and action in turn, up to the first word that begins the stunt's circumstances."""
    named, at = list[Tie](), 0
    while at < len(words):
        size = next((size for size in (4, 3, 2, 1) if " ".join(words[at : at + size]) in skills), 0)
        has_both = any(one.skills for one in named) and any(one.actions for one in named)
        if size:
            named.append(Tie(skills=(skills[" ".join(words[at : at + size])],)))
        elif action := _action(words[at]):
            named.append(Tie(actions=(action,)))
        elif words[at] not in _FILLERS and (has_both or words[at] not in ("when", "whenever")):
            return [] if words[at - 1] in ("or", "/") else named  # an alternative that is not known here
        at += size or 1
    return named


def _spellings(skills: Iterable[str]) -> dict[str, str]:
    """Accelerated's stunts make adverbs of approaches: "when I Sneakily attack"."""
    plain = {" ".join(_WORD.findall(match_key(skill))): skill for skill in skills}
    return {re.sub("y$", "i", key) + "ly": skill for key, skill in plain.items()} | plain


def _action(words: str) -> RolledAs | None:
    return next((one for one, said in _ACTIONS.items() if re.fullmatch(said, words, re.IGNORECASE)), None)


def _alternatives(text: str) -> list[str]:
    separated = re.sub(rf"({QUOTED})|{_OR.pattern}", lambda found: found[1] or ", ", text)
    return cells.split_at_commas(separated)


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if cells.is_quoted(name) else name
