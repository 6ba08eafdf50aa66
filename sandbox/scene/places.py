"""Where in a scene a value sits: its key path, and the line on which a file has it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sandbox.scene.errors import SceneError
from sandbox.text import tr

Place = tuple[str | int, ...]


class Refusal(SceneError):
    """A bad value. It knows its key path; `naming_file` adds the file and the line."""

    def __init__(self, path: Place, problem: str, fix: str = "") -> None:
        super().__init__(problem, place=spell_place(path), fix=fix)
        self.args = (path, problem, fix)
        self.path = path


def spell_place(place: Place) -> str:
    """`blocks[2].state`"""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).removeprefix(".")


@contextmanager
def naming_file(file: str, text: str = "") -> Iterator[None]:
    """Complete the errors raised inside with the file, and with the line if its text is given."""
    try:
        yield
    except Refusal as refusal:
        line = find_line(text, refusal.path)
        place = tr("line {line}, {place}", line=line, place=refusal.place) if line else refusal.place
        raise SceneError(refusal.problem, file, place, refusal.fix) from None


def find_line(text: str, place: Place) -> int:
    """The line of the value, or of the nearest table around it, in valid TOML or JSON. 0 if there is none."""
    depth, offset = 0, -1
    for path, start in _places(text):
        if len(path) > depth and path == place[: len(path)]:
            depth, offset = len(path), start
            if depth == len(place):
                break
    return text.count("\n", 0, offset) + 1 if depth else 0


_TOKEN = re.compile(
    r'''#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^'\n]*'|[\[\]{},=:\n]|[^\s\[\]{},=:#"']+''',
    re.DOTALL,
)


def _places(text: str) -> Iterator[tuple[Place, int]]:
    """Every key and list element with its offset. Neither parser of the standard library keeps positions."""
    table: Place = ()
    table_counts: dict[Place, int] = {}
    nesting: list[tuple[Place, int | None]] = []  # Each open bracket, and its next index if it is a list.
    key: Place = ()
    wants_key = not text.lstrip().startswith("{")
    header = 0  # How many brackets the TOML table header being read has.
    for match in _TOKEN.finditer(text):
        token = match[0]
        base, index = nesting[-1] if nesting else (table, None)
        if token[0] == "#" or (token == "\n" and nesting):
            continue
        if token == "\n":
            key, wants_key, header = (), True, 0
        elif token == ",":
            key, wants_key = (), index is None
            if index is not None:
                nesting[-1] = (base, index + 1)
        elif token in "]}" and nesting:
            nesting.pop()
            wants_key = False
        elif token == "]" and header:
            table, header = _open_table(key, header == 2, table_counts), 0
            yield table, match.start()
        elif not wants_key:
            path = base + key if index is None else (*base, index)
            yield path, match.start()
            if token in "[{":
                nesting.append((path, 0 if token == "[" else None))
                key, wants_key = (), token == "{"
        elif token == "[":
            header += 1
        elif token in "=:":
            wants_key = False
        else:
            key += (token[1:-1],) if token[0] in "\"'" else tuple(filter(None, token.split(".")))


def _open_table(names: Place, repeated: bool, counts: dict[Place, int]) -> Place:
    path: Place = ()
    for position, name in enumerate(names, 1):
        path += (name,)
        if repeated and position == len(names):
            counts[path] = counts.get(path, -1) + 1
        if path in counts:
            path += (counts[path],)
    return path
