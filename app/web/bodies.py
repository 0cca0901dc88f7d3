"""Reading a request's body, up to a limit."""

from urllib.parse import parse_qsl

from fastapi import Request

from app.rules.refusal import Invalid, TooLarge

MEGABYTE = 1024 * 1024
MOST_FIELDS = 5_000


async def read_body(request: Request, megabytes: int = 1) -> bytes:
    limit, body = megabytes * MEGABYTE, bytearray()
    declared = request.headers.get("content-length", "")
    if not declared.isdecimal() or int(declared) <= limit:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                break
        else:
            return bytes(body)
    raise TooLarge(f"That is too large: the limit is {megabytes} MB.")


async def read_form(request: Request) -> dict[str, str]:
    return parse_form(await read_body(request))


def parse_form(body: bytes, most_fields: int = MOST_FIELDS) -> dict[str, str]:
    """Where a name comes twice the last wins, so a checkbox can follow a hidden "false"."""
    try:
        pairs = parse_qsl(body.decode(), keep_blank_values=True, errors="strict", max_num_fields=most_fields)
    except ValueError:
        raise Invalid("That form could not be read. Reload the page and try again.") from None
    return {name: value.replace("\r\n", "\n") for name, value in pairs}
