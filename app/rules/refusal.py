"""Why a command was not carried out: a stable code, and a sentence that a player can act on."""


class Refusal(Exception):
    def __init__(self, code: str, detail: str) -> None:
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class NoSeat(Refusal):
    """The caller has no seat in this campaign."""

    def __init__(self) -> None:
        super().__init__("no_seat", "You have no seat in this campaign. Ask the GM for a link.")


class Forbidden(Refusal):
    """Another's character, or a GM's command."""


class Unknown(Refusal):
    """An id that does not exist. A hidden one is answered in just the same way."""

    def __init__(self, thing: str) -> None:
        super().__init__("not_found", f"There is no such {thing}.")


class AgainstRules(Refusal):
    """Well formed, but not allowed as play stands."""


class Invalid(Refusal):
    """Malformed or out of range."""

    def __init__(self, detail: str, code: str = "invalid") -> None:
        super().__init__(code, detail)


class TooLarge(Refusal):
    def __init__(self, detail: str) -> None:
        super().__init__("too_large", detail)


class Busy(Refusal):
    """The server cannot do it just now, and may later."""
