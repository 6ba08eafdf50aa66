"""Conditions on an entity's numbers, such as `vel.y < -0.08 and not on_ground`. They are parsed, never run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from itertools import pairwise
from typing import Any

from sandbox.files.errors import SceneError, did_you_mean
from sandbox.text import tr
from sandbox.text.numbers import plainly_typed

Numbers = Mapping[str, float]
Formula = Callable[[Numbers], float]
MAX_LENGTH = 300

_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Eq: operator.eq, ast.NotEq: operator.ne,
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Div: lambda a, b: a / b if b else math.nan, ast.Mod: lambda a, b: a % b if b else math.nan,
    ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_,
}  # fmt: skip
_BUILT_IN: dict[str, Formula] = {
    "true": lambda _: 1.0,
    "false": lambda _: 0.0,
    "speed": lambda numbers: math.hypot(numbers["vel.x"], numbers["vel.y"], numbers["vel.z"]),
    "horizontal_speed": lambda numbers: math.hypot(numbers["vel.x"], numbers["vel.z"]),
}
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "&&": " and ", "||": " or ", "。": "."}


def parse_formula(text: str, names: Collection[str] = ()) -> Formula:
    """A function of the numbers called `names`. What is true gives 1, and what is false 0."""
    source = plainly_typed(text).lower()
    for spelling, plain in _SPELLINGS.items():
        source = source.replace(spelling, plain)
    source = re.sub(r"(?<![<>=!])=(?!=)", "==", source).strip()
    if len(source) > MAX_LENGTH:
        raise SceneError(tr("That is over the limit of {count} characters.", count=MAX_LENGTH))
    try:
        return _compile(ast.parse(source, mode="eval").body, names)
    except SceneError:
        raise
    except (SyntaxError, ValueError, KeyError, OverflowError, RecursionError, MemoryError):
        example = tr("Write a condition such as vel.y < -0.08.") if names else tr("Write a number such as 1 + 3/16.")
        raise SceneError(tr('Cannot read "{text}".', text=text.strip()), fix=example) from None


def _compile(node: ast.expr, names: Collection[str]) -> Formula:
    match node:
        case ast.Constant(value=int() | float() as value):
            constant = float(value)
            return lambda _: constant
        case ast.Name() | ast.Attribute() if names:
            return _named(ast.unparse(node), names)
        case ast.Call(func=ast.Name(id="abs"), args=[argument], keywords=[]):
            inside = _compile(argument, names)
            return lambda numbers: abs(inside(numbers))
        case ast.UnaryOp():
            unary, operand = _OPERATORS[type(node.op)], _compile(node.operand, names)
            return lambda numbers: float(unary(operand(numbers)))
        case ast.BinOp():
            binary, left, right = _OPERATORS[type(node.op)], _compile(node.left, names), _compile(node.right, names)
            return lambda numbers: float(binary(left(numbers), right(numbers)))
        case ast.BoolOp():
            joined, parts = all if isinstance(node.op, ast.And) else any, [_compile(v, names) for v in node.values]
            return lambda numbers: float(joined(holds(part, numbers) for part in parts))
        case ast.Compare():
            sides = pairwise(_compile(side, names) for side in [node.left, *node.comparators])
            tests = [(_OPERATORS[type(op)], *pair) for op, pair in zip(node.ops, sides, strict=True)]
            return lambda numbers: float(all(test(a(numbers), b(numbers)) for test, a, b in tests))
    raise SyntaxError


def _named(name: str, names: Collection[str]) -> Formula:
    if name in names:
        return lambda numbers: numbers.get(name, math.nan)
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    fix = did_you_mean(name, [*names, *_BUILT_IN])
    raise SceneError(tr('There is no field "{name}".', name=name), fix=fix)


def holds(condition: Formula, numbers: Numbers) -> bool:
    value = condition(numbers)
    return bool(value) and not math.isnan(value)


def parse_number(text: str) -> float:
    """A finite number as typed into a field, where arithmetic such as `1 + 3/16` is allowed."""
    try:
        value = float(text)
    except ValueError:
        value = parse_formula(text)({})
    if not math.isfinite(value):
        raise SceneError(tr('"{text}" is not a finite number.', text=text.strip()))
    return value
