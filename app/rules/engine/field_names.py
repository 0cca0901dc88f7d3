"""A ruleset may mark its events' fields by name, as 1.0.0 did. The marks on types count as well."""

from app.rules.engine.fields import Kind, Leaf
from app.rules.values import Value


class FieldNames(Value):
    characters: tuple[str, ...] = ()
    rules_own: tuple[str, ...] = ()

    def names_a_character(self, leaf: Leaf) -> bool:
        return leaf.names_a_character or (leaf.kind is Kind.ID and _is_among(leaf, self.characters))

    def is_peoples_words(self, leaf: Leaf) -> bool:
        return leaf.is_peoples_words and not _is_among(leaf, self.rules_own)

    def __or__(self, other: "FieldNames") -> "FieldNames":
        return FieldNames(self.characters + other.characters, self.rules_own + other.rules_own)


CORE_FIELDS = FieldNames()


def _is_among(leaf: Leaf, names: tuple[str, ...]) -> bool:
    return bool(names) and (leaf.path[-1] in names or ".".join(leaf.path[-2:]) in names)
