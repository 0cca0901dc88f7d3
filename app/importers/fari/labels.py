"""Classifying a sheet's labels, in the languages that Fari's sheets come in."""

import re
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache

from app.rules.values import match_key


class Kind(Enum):
    ASPECTS = "aspects"
    STUNTS = "stunts"
    CONSEQUENCES = "consequences"
    SKILLS = "skills"
    STRESS = "stress"
    NOTES = "notes"
    CREDITS = "credits"
    SOMETHING_ELSE = "something else"  # known to be nothing that a sheet here has a place for


def _stems(stems: str) -> re.Pattern[str]:
    """A pattern for words with these beginnings. Scripts that put no spaces between words match anywhere."""
    return re.compile(rf"(?<![a-zа-я])(?:{match_key(stems).replace(' ', '|')})")


_KINDS = {
    Kind.CONSEQUENCES: _stems("consequen consecuen conseguen konsekw konsequen konsekv последств 后果 後果"),
    Kind.ASPECTS: _stems("aspect aspekt aspett аспект 形象 アスペクト 면모"),
    Kind.STUNTS: _stems("stunt prouesse proeza façanha talent sztuczk трюк 特技 绝技 スタント 특기"),
    Kind.SKILLS: _stems(
        "skill approach compétence approche fertigkeit methode abilità approcci habilidad estilos perícia"
        " abordage umiejętno podejści beceri навык подход 技能 アプローチ 기능"
    ),
    Kind.STRESS: _stems("stress estrés estresse stres$ presja стресс 压力 ストレス 스트레스"),
    Kind.CREDITS: _stems("credits crédit sources?$"),
    Kind.NOTES: _stems(
        "notes?$ notas?$ notiz notatk notlar заметк 备注 メモ description others?$ divers$ sonstiges altro$"
        " otros?$ outros?$ inne$ diğer"
    ),
    Kind.SOMETHING_ELSE: _stems(
        "gear equip inventor items?$ extras?$ background backstory histor mantle appearance contacts bio"
        " details identity id$ ausrüstung weapons spells"
    ),
}
_MISSPELT = {kind.value: kind for kind in (Kind.ASPECTS, Kind.STUNTS, Kind.CONSEQUENCES, Kind.SKILLS)}

CONCEPT = _stems("high.?concept concept konzept concetto conceito koncep концеп trouble")
FIRST = -2  # the precedence of a High Concept
_TROUBLE = _stems("trouble problem dilemma dificuldade complicación kłopot проблем")
FATE_POINTS = _stems("fate fato destino losu судьб fp$")
REFRESH = _stems("refresh$ erholungsrate restauration recupero recuperación recarga odświeżanie обновление")
TRACKS = {
    "physical": _stems("physi fisic fizik fizycz körper физич"),
    "mental": _stems("menta zihin psych geist ментал"),
}
_SEVERITIES = {
    "mild": _stems("mild minor légère leicht lieve leve suave łagodn lekk hafif лёгк"),
    "moderate": _stems("moder mittel ortalama umiarkowan средн"),
    "severe": _stems("severe severa grave schwer poważn ağır тяжёл"),
    "extreme": _stems("extrem estrema ekstrem"),
}
_BY_SHIFTS = dict(zip("2468", _SEVERITIES, strict=True))
_NUMBERING = re.compile(r"\s*(?:#|n[°ºo]\.?|№)?\s*\d+\s*$", re.IGNORECASE)
_ENDING = re.compile(r"e?s?|en|[ioyaыи]|os|[cz]e[ns]?|z|cias?|и[яе]")
_QUALIFIERS = _stems("high$ alto$ principal$ other$ free$")


def says(label: str, words: re.Pattern[str]) -> bool:
    return bool(words.search(match_key(label[:100]).rstrip(": ")))


def kind(label: str) -> Kind | None:
    return _kind(label[:100])


@lru_cache(maxsize=1024)
def _kind(label: str) -> Kind | None:
    for known, words in _KINDS.items():
        if says(label, words):
            return known
    for word in match_key(label).split()[:3]:
        alike = [known for known in _MISSPELT if len(set(known) ^ set(word)) <= 2]  # difflib is slow
        if alike and (close := get_close_matches(word, alike, 1, cutoff=0.82)):
            return _MISSPELT[close[0]]
    return None


def heading(label: str) -> Kind | None:
    """What a label says outright, as "Stunt #2" and "Trouble" do, and "Trouble Magnet" does not."""
    words = re.findall(r"[^\W\d]{3,}", match_key(label[:100]))
    named = {
        _named_by(word) for word in words if not any(w.match(word) for w in (_QUALIFIERS, *TRACKS.values()))
    }
    return named.pop() if len(named) == 1 else None


def _named_by(word: str) -> Kind | None:
    if severity(word):
        return Kind.CONSEQUENCES
    for known, stems in (*_KINDS.items(), (Kind.ASPECTS, CONCEPT)):
        if (found := stems.match(word)) and _ENDING.fullmatch(word, found.end()):
            return known
    return None


def is_points(label: str) -> bool:
    return bool(re.fullmatch(r"fate points?|refresh", match_key(label[:100]).rstrip(": ")))


def precedence(label: str) -> int:
    """A sheet's first aspect is its High Concept, and its second is its Trouble."""
    return -1 if says(label, _TROUBLE) else FIRST if says(label, CONCEPT) else 0


def severity(label: str) -> str | None:
    return next((name for name, words in _SEVERITIES.items() if says(label, words)), None)


def severity_by_shifts(label: str) -> str | None:
    found = re.search(r"(?<![\d#])[2468](?!\d)", label)
    return _BY_SHIFTS[found[0]] if found else None


def is_numbered(label: str) -> bool:
    """Whether a label is a heading with a number, like a blank sheet's "Stunt #2"."""
    return bool(_NUMBERING.search(label[-20:])) and not re.search(r"[-+−]\d", label)


def is_just(label: str, what: Kind) -> bool:
    """Whether a label is only a heading, as "Stunts & Extras" is and "Stunt Driver" is not."""
    words = re.findall(r"\w{4,}", label[:100])
    if len(words) == 1 and says(label, _KINDS[what]):
        return _named_by(match_key(words[0])) is what  # and not "Talented"
    return kind(label) is what and all(kind(word) or match_key(word).startswith("power") for word in words)
