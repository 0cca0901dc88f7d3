"""Jinja, without the work that our templates do not need. Pages are rendered after every command."""

import re
from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_NEEDS_ESCAPING = re.compile("[&<>'\"]")


class _Compiler(CodeGenerator):
    """Saves a third of the time to render. Jinja does not promise its compiler, so we cap its version."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        """A template becomes a Python module, which passes each `{{ … }}` to the name `escape`."""
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escaped")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """A plain call. Jinja's own looks for `@pass_context` and its kin, so only filters can use those."""
        self.visit(node.node, frame)
        self.write("(*()")  # `signature` begins each argument with a comma
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class Templates(Environment):
    code_generator_class = _Compiler

    @staticmethod
    def escaped(value: object) -> str:
        """The same text as `escape` gives, without making a Markup of every word."""
        if type(value) is Markup or (type(value) is str and not _NEEDS_ESCAPING.search(value)):
            return value
        if type(value) is Undefined:  # from an `if` with no `else`. An unknown name is a StrictUndefined
            return ""
        return str(value) if type(value) is int else escape(value)

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation would be a tenth of every push. A tag eats its line's end, so a space stays there."""
        return re.sub(r"(%})?\n +", lambda gap: "%}\n " if gap[1] else "\n", source)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own ChainMap takes longer to copy, for each render, than a small part takes to render."""
        return {**self.globals, **(d or {})}
