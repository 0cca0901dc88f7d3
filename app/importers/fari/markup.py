"""The HTML that a browser leaves in an editable box, as plain text.

Patterns and not `html.parser`, which takes quadratic time over unclosed tags in the Pythons that we support,
and would swallow the brackets of "Ann <the Bold>".
"""

import html
import re

from app.importers import text_files

_BLOCKS = "p|div|br|hr|li|ul|ol|h[1-6]|tr|table|blockquote|pre|section"
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|sub|sup|strike|del|ins|mark|code|small|big|center|img|td|th|tbody|thead"
    "|meta|link|html|body|head|iframe|svg|input|button|wbr|o:p"
)
_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(rf"</?(?:{_BLOCKS})(?:[\s/][^<>]*)?>", re.IGNORECASE)
_TAG = re.compile(rf"</?(?:{_INLINE})(?:[\s/][^<>]*)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def as_text(markup: str) -> str:
    if "<" in markup:
        markup = _BREAK.sub("\n", _UNSEEN.sub("", markup))
        markup = _TAG.sub("", markup.replace("</td>", " "))
    text = _UNSTORABLE.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), markup))
    lines = (" ".join(line.split()) for line in text_files.tidy(text).splitlines())
    return "\n".join(filter(None, lines))
