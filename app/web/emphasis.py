"""*Emphasis* and **strong emphasis** in talk. No other Markdown is read, so the rest stays as typed."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup, escape

# Marks that Markdown would take and nobody means so: in 2*3*4, in ¯\_(ツ)_/¯, and in a row of them.
_AS_TYPED = re.compile(r"(?<=[0-9A-Za-z])\*+(?=[0-9A-Za-z])|(?<=\\)[*_]+|\*{4,}|_{4,}")


def _as_typed(state: StateInline, silent: bool) -> bool:
    marks = _AS_TYPED.match(state.src, state.pos)
    if marks:
        state.pending += "" if silent else marks[0]
        state.pos = marks.end()
    return bool(marks)


_MARKDOWN = MarkdownIt("zero").enable("emphasis")
_MARKDOWN.inline.ruler.before("emphasis", "as_typed", _as_typed)


def emphasised(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text)) if "*" in text or "_" in text else escape(text)
