"""Finds the strings that Python code and templates mark for translation."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Message
from django.utils.translation import templatize

FUNCTION = re.compile(r"_|(?P<plural>n)?(?P<context>p)?gettext(_lazy|_noop)?")
LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
# `templatize` blanks out all of a template but these calls; the result is not valid Python.
CALL_IN_TEMPLATE = re.compile(rf"(?:_|n?p?gettext)\({LITERAL}(?:, {LITERAL})*(?:, count)?\)")


def in_file(path: Path) -> Iterator[Message]:
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        source = "\n".join(CALL_IN_TEMPLATE.findall(templatize(source)))
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        if message := _message(call):
            yield message


def _message(call: ast.Call) -> Message | None:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    if not (function := FUNCTION.fullmatch(name)):
        return None
    texts = [str(given.value) for given in call.args if isinstance(given, ast.Constant)]
    if not texts:
        return None
    context = texts.pop(0) if function["context"] else None
    return Message(tuple(texts[:2]) if function["plural"] else texts[0], context=context)
