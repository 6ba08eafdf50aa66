"""Reading Carpet's and TIS Addition's loggers, and `/data get`. Their words may be translated, so brackets decide."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from sandbox.features.game.logs.tracks import SHARED_CLOCK, Kind, Logger, Reading, Track
from sandbox.features.game.pasted_text import PastedEntity, parse_paste
from sandbox.files.errors import SceneError
from sandbox.formats.game_data.read_entities import numbers
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.physics.state.entity_kinds import find_entity_kind, modern_entity_name

# Java formats by the computer's locale: a decimal comma, and perhaps a mark between thousands, or ? in its place.
_NUMBER: Final = r"-?\d[\d.,?'’\u00a0\u202f\u066c]{0,30}[.,\u066b]\d{1,20}(?:E-?\d{1,2})?"
_THREE: Final = rf"\s*({_NUMBER},\s+{_NUMBER},\s+{_NUMBER})\s*"
_SQUARE, _ROUND = rf"\[{_THREE}\]", rf"\({_THREE}\)"
_FLIGHT: Final = re.compile(rf"tick:\s*(\d{{1,8}})\s*pos\s*{_SQUARE}\s*mot\s*{_SQUARE}")
_TNT: Final = re.compile(rf"P\s*{_SQUARE}\s*{_SQUARE}\s*E\s*{_SQUARE}")
_BLAST_TIME: Final = re.compile(r"\btick\s*:\s*(\d{1,18})\s*(?:$|\]\]>)")
_BLAST: Final = re.compile(rf"#\d+\s*->\s*{_SQUARE}")
_PUSHED: Final = re.compile(rf"-\s*{_SQUARE}\s*dV\s*{_SQUARE}\s*(?:minecraft:)?([a-z_]+)")
_MOVE: Final = re.compile(rf"{_ROUND}\s*@\s*{_SQUARE}")
_MOVE_TIME: Final = re.compile(r"[,，、][^\d\[(]*(\d{1,18})")
_HAS_DOUBLES: Final = re.compile(r"\dd\s*,\s*-?\d")
_LOG_PREFIX: Final = re.compile(r".*?\[CHAT\]|(?:\[[^\[\]]*\]\s*)+:")
_PAUSE: Final = 100  # Ticks of silence that end a burst.


def read_tracks(lines: Iterable[tuple[int, str]]) -> list[Track]:
    """From numbered lines with no colour codes, in the order in which the tracks began."""
    reader = _Reader()
    for number, line in lines:
        prefix = _LOG_PREFIX.match(line)
        reader.take(number, line[prefix.end() :] if prefix else line)
    return reader.tracks


def _parsed(word: str) -> tuple[float, float]:
    """The value, and how far rounding may have moved it."""
    digits, _, exponent = word.partition("E")
    *whole, decimals = re.split(r"[^-\d]+", digits)
    value = float(f"{''.join(whole)}.{decimals}e{exponent or 0}")
    return value, 0.5 * 10.0 ** (int(exponent or 0) - len(decimals))


def _reading(line: int, kind: Kind, tick: int | None, *vectors: str) -> Reading:
    values, margins = zip(*(_parsed(word) for vector in vectors for word in re.split(r",\s+", vector)), strict=True)
    return Reading(line, kind, tick, values, margins)


class _Reader:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._last: dict[Logger, Track] = {}
        self._blast_time: int | None = None
        self._move: tuple[int, str, str] | None = None  # Its first line has been read.
        self._move_time: int | None = None

    def take(self, line: int, text: str) -> None:
        if not text.strip():  # It stands before each move, so one that was cut short is dropped.
            self._move = self._move_time = None
        elif found := _FLIGHT.search(text):
            reading = _reading(line, "state", int(found[1]), found[2], found[3])
            self._add("projectiles", reading, f"tick: {found[1]} pos[ {found[2]} ]  mot[ {found[3]} ]")
        elif found := _TNT.search(text):
            readings = [_reading(line, "state", 0, found[1], found[2]), _reading(line, "exploded", None, found[3])]
            self.tracks.append(Track("tnt", readings, ["P [ {} ] [ {} ] E [ {} ]".format(*found.groups())]))
        elif found := _MOVE.search(text):
            self._take_move(line, found[1], found[2])
        elif self._move and self._move_time is None and (found := _MOVE_TIME.search(text)):
            self._move_time = int(found[1])
        elif found := _BLAST_TIME.search(text):
            self._blast_time = int(found[1])
        elif self._blast_time is not None and (found := _BLAST.search(text)):
            reading = _reading(line, "blast", self._blast_time, found[1])
            self._add("explosions", reading, f"tick : {self._blast_time}\n#1->[ {found[1]} ]")
        elif self._blast_time is not None and (found := _PUSHED.search(text)):
            if kind := find_entity_kind(modern_entity_name(found[3])):
                reading = _reading(line, "pushed", self._blast_time, found[1], found[2])._replace(entity_type=kind.name)
                self._add("explosions", reading, f"  - [ {found[1]} ] dV[ {found[2]} ] {kind.name}")
        elif _HAS_DOUBLES.search(text):
            self._take_data(line, text)

    def _add(self, logger: Logger, reading: Reading, plain_line: str) -> None:
        track = self._last.get(logger)
        if track and logger != "data":
            last = track.readings[-1]
            if logger == "projectiles" and last[1:] == reading[1:] and last.line + 1 == reading.line:
                return  # Some launchers log chat twice.
            gap = (reading.tick or 0) - (last.tick or 0)
            track = track if (0 <= gap <= _PAUSE if logger in SHARED_CLOCK else gap > 0) else None
        if track is None:
            track = self._last[logger] = Track(logger)
            self.tracks.append(track)
        track.add(reading, plain_line)

    def _take_move(self, line: int, vector: str, pos: str) -> None:
        """A move's first line and its last look alike. The game time stands between them."""
        if self._move is None or self._move_time is None:
            self._move = line, vector, pos
            return
        (first, request, start), time = self._move, self._move_time
        plain = f"tried ({request}) @ [{start}]\nMovement, Game time: {time}\nmoved ({vector}) @ [{pos}]"
        self._add("movement", _reading(first, "move", time, request, start, vector, pos), plain)
        self._move = self._move_time = None

    def _take_data(self, line: int, text: str) -> None:
        with suppress(SceneError):
            for thing in parse_paste(text):
                if not isinstance(thing, PastedEntity) or thing.rounded:
                    continue
                vectors = {key: vector for key in ("Pos", "Motion") if (vector := numbers(thing.nbt.get(key), 3))}
                if not vectors or not all(math.isfinite(part) for vector in vectors.values() for part in vector):
                    continue
                keys = ["Pos"] if thing.bare_vector else ["Pos", "Motion"]
                values = tuple(part for key in keys for part in vectors.get(key, [math.nan] * 3))
                kind: Kind = "vector" if thing.bare_vector else "data"
                reading = Reading(line, kind, None, values, (0.0,) * len(values), thing.type or "")
                self._add("data", reading, f"data: {to_snbt(vectors['Pos'] if thing.bare_vector else vectors)}")
