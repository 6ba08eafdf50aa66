"""The placeholders in a lesson's text, such as `{stand.pos.x - stand.pos.x@before:4}`, parsed into plain data."""

import re
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple, TypeAlias

from sandbox.scene.schema.names import read_version
from sandbox.scene.schema.values import TEXT, WORDS, either, list_of, shown, suggestion, table
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import pick, tr

FUNCTIONS: Final = ("abs", "length", "count")
PLAIN_NAMES: Final = ("tick", "version", "sentence")
DEFAULT_DIGITS: Final = 6
_MAX_TOKENS: Final = 120
_PIECE: Final = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_TOKEN: Final = re.compile(r"@[+-]?\w+(?:\.\d+)*|\d+(?:\.\d+)?(?:e[+-]?\d+)?|\w+|'[^']*'|\S")
_STYLE: Final = re.compile(r":\s*\.?(exact|1[0-7]|\d)f?\s*$")  # Python's `:.2f` is taken for `:2`.
_ENTITY_MENTION: Final = re.compile(r"(?<![\w.@'])(?!step\b)(\w+|'[^']*')(?=\s*\.\s*[^\W\d])")


class Reference(NamedTuple):
    """A value of the simulation."""

    source: str  # "entity", "step" or one of `PLAIN_NAMES`.
    name: str  # The entity's id, or the kind of a step other than the stop's own.
    fields: tuple[str | int, ...] = ()
    before: bool = False
    tick: int | None = None
    ticks_later: int | None = None
    version: str = ""  # A release, or "right".


class Operation(NamedTuple):
    name: str  # One of + - * / or of `FUNCTIONS`.
    operands: "tuple[Expression, ...]"


Expression: TypeAlias = float | Reference | Operation


class Placeholder(NamedTuple):
    expression: Expression
    digits: int | None  # None for every digit of the double.
    text: str  # As it was written, without its braces and its digits.
    place: Place


Template = tuple[str | Placeholder, ...]


class Caption(NamedTuple):
    by_language: dict[str, Template]

    @property
    def template(self) -> Template:
        """In the current language."""
        return self.by_language.get(pick({code: code for code, parts in self.by_language.items() if parts}), ())


NO_TEXT: Final = Caption({})


class Reading(NamedTuple):
    """One value of a read-out or a plot."""

    value: Placeholder
    label: str | Mapping[str, str] = ""


def parse_template(text: str, place: Place) -> Template:
    parts: list[str | Placeholder] = []
    done = 0
    for piece in _PIECE.finditer(text):
        if piece[0] in "{}" and piece[1] is None:
            raise Refusal(place, tr("A brace has no partner."), tr("Double a brace that is meant as text."))
        parts += [text[done : piece.start()], piece[0][0] if piece[1] is None else parse_placeholder(piece[1], place)]
        done = piece.end()
    return tuple(part for part in (*parts, text[done:]) if part)


def parse_placeholder(text: str, place: Place) -> Placeholder:
    style = _STYLE.search(text)
    digits = DEFAULT_DIGITS if style is None else None if style[1] == "exact" else int(style[1])
    formula = (text[: style.start()] if style else text).strip()
    return Placeholder(_Parser(formula, place).whole(), digits, formula, place)


def references(expression: Expression) -> Iterator[Reference]:
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from references(operand)
    elif isinstance(expression, Reference):
        yield expression


def spelled_id(entity_id: str) -> str:
    return entity_id if entity_id.isidentifier() and entity_id != "step" else f"'{entity_id}'"


def formula_with_new_ids(formula: str, new_ids: Mapping[str, str]) -> str:
    def renamed(mention: re.Match[str]) -> str:
        new = new_ids.get(mention[1].strip("'"))
        return spelled_id(new) if new and not re.search("['{}]", new) else mention[0]

    return _ENTITY_MENTION.sub(renamed, formula)


def template_with_new_ids(text: str, new_ids: Mapping[str, str]) -> str:
    return _PIECE.sub(lambda piece: formula_with_new_ids(piece[0], new_ids), text)


class _Parser:
    def __init__(self, text: str, place: Place) -> None:
        self._text, self._place = text, place
        self._tokens = _TOKEN.findall(text.replace("−", "-"))[::-1]

    def whole(self) -> Expression:
        if len(self._tokens) > _MAX_TOKENS:
            raise self._refusal(tr("Make it shorter."))
        expression = self._sum()
        if self._tokens:
            raise self._unexpected(self._tokens[-1])
        return expression

    def _sum(self) -> Expression:
        result = self._product()
        while sign := self._take("+", "-"):
            result = Operation(sign, (result, self._product()))
        return result

    def _product(self) -> Expression:
        result = self._factor()
        while sign := self._take("*", "/"):
            result = Operation(sign, (result, self._factor()))
        return result

    def _factor(self) -> Expression:
        token = self._next()
        if token == "-":
            return Operation("*", (-1.0, self._factor()))
        if token == "(":
            return self._closed(self._sum())
        if re.match("[0-9]", token):
            return self._number(token)
        if token != "step" and self._take("("):
            if token not in FUNCTIONS:
                raise self._refusal(suggestion(token, FUNCTIONS))
            return Operation(token, (self._closed(self._sum()),))
        return self._qualified(self._reference(token))

    def _closed(self, expression: Expression) -> Expression:
        self._expect(")")
        return expression

    def _reference(self, token: str) -> Reference:
        kind = ""
        if token == "step" and self._take("("):
            kind = self._name(self._next())
            self._expect(")")
        fields: list[str | int] = []
        while opener := self._take(".", "["):
            if opener == ".":
                fields.append(self._name(self._next()))
            else:
                fields.append(int(min(self._number(self._next()), 1e9)))
                self._expect("]")
        if token in PLAIN_NAMES and not fields:
            return Reference(token, "")
        name = self._name(token)
        if not fields:
            raise self._refusal(tr("Give the id of an entity and a field, as in {example}.", example="ID.pos.x"))
        return Reference("step", kind, tuple(fields)) if token == "step" else Reference("entity", name, tuple(fields))

    def _qualified(self, reference: Reference) -> Reference:
        while self._tokens and self._tokens[-1].startswith("@"):
            word = self._tokens.pop()[1:]
            if word == "right" or "." in word:
                reference = reference._replace(version=word if word == "right" else read_version(word, self._place))
            elif word == "before" and reference.source == "entity":
                reference = reference._replace(before=True)
            elif re.fullmatch("[+-]?[0-9]{1,7}", word) and reference.source == "entity":
                ticks = int(word)
                reference = reference._replace(ticks_later=ticks) if word[0] in "+-" else reference._replace(tick=ticks)
            else:
                raise self._refusal(tr("After @ comes a version or right, or for an entity also a tick or before."))
        return reference

    def _name(self, token: str) -> str:
        if not re.fullmatch(r"\w+|'.+'", token):
            raise self._unexpected(token)
        return token.strip("'")

    def _number(self, token: str) -> float:
        if not re.match("[0-9]", token) or not token.isascii():
            raise self._unexpected(token)
        return float(token)

    def _take(self, *wanted: str) -> str:
        return str(self._tokens.pop()) if self._tokens and self._tokens[-1] in wanted else ""

    def _next(self) -> str:
        if not self._tokens:
            raise self._refusal(tr("It ends too soon."))
        return str(self._tokens.pop())

    def _expect(self, wanted: str) -> None:
        if (token := self._next()) != wanted:
            raise self._unexpected(token)

    def _unexpected(self, token: str) -> Refusal:
        return self._refusal(tr("{token} does not belong there.", token=shown(token)))

    def _refusal(self, fix: str) -> Refusal:
        return Refusal(self._place, tr("Cannot read the placeholder {text}.", text=shown(self._text)), fix)


def _read_caption(words: str | dict[str, str], place: Place) -> Caption:
    if isinstance(words, str):
        return Caption({"en": parse_template(words, place)})
    return Caption({code: parse_template(text, (*place, code)) for code, text in words.items()})


CAPTION: Final = WORDS.then(_read_caption)
FORMULA: Final = TEXT.then(lambda text, place: parse_placeholder(text.strip().strip("{}"), place))
READOUT: Final = list_of(
    either(
        str,
        FORMULA.then(lambda value, _: Reading(value)),
        table({"value": FORMULA, "label": WORDS}).then(lambda keys, _: Reading(**keys)),
    )
)
