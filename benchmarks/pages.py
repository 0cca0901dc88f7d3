"""A table page as a browser keeps it, for the requests that it makes after each push."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

NO_NEWS = "no news"  # begins what the launcher sends in place of silence


class Page:
    def __init__(self, html: bytes) -> None:
        self.size = len(html)
        self._document = LexborHTMLParser(html)

    def apply(self, push: str) -> None:
        """Each element of a push takes the place of the one with its id. The log asks for nothing."""
        pushed = LexborHTMLParser(f"<body>{push}")
        for stand_in in pushed.css("[data-kept]"):
            stand_in.replace_with(self._shown(stand_in))
        for part in pushed.css("body > :not(#lines)"):
            self._shown(part).replace_with(part)

    def _shown(self, part: LexborNode) -> LexborNode:
        shown = self._document.css_first(f'[id="{part.id}"]')
        if shown is None:
            raise RuntimeError(f"The page has no #{part.id}.")
        return shown

    def requests(self, seat: str) -> list[str]:
        """What it fetches once a push is in, relative to the campaign. A closed fold fetches nothing."""
        live = '[hx-trigger*="concede:pushed"]:not(details:not([open]) > [data-fold])'
        return [self._address(one, seat) for one in self._document.css(live)]

    def _address(self, element: LexborNode, seat: str) -> str:
        address, included = urlsplit(element.attributes["hx-get"] or ""), element.attributes.get("hx-include")
        fields = [_value(field) for field in self._document.css(included)] if included else []
        return (
            f"{address.path}?{urlencode([*parse_qsl(address.query), *filter(None, fields), ('seat', seat)])}"
        )


def _value(field: LexborNode) -> tuple[str, str] | None:
    """What a field that nobody has touched sends."""
    attributes = field.attributes
    unticked = attributes.get("type") in ("radio", "checkbox") and "checked" not in attributes
    if unticked or "disabled" in attributes:
        return None
    chosen = field.css_first("option[selected]") or field.css_first("option") or field
    return attributes["name"] or "", chosen.attributes.get("value") or ""
