"""What the commands share: the scene's arguments, messages and the progress bar."""

import argparse
import codecs
import io
import os
import re
import sys
import time
from collections.abc import Iterable
from typing import Any, Final, Self

from sandbox.physics.geometry import Cell
from sandbox.scene import Scene, SceneError, load
from sandbox.scene.values import CELL, TICK, Value
from sandbox.text import tr

_PLAIN_SIGNS: Final = {
    "−": "-", "–": "-", "—": "-", "±": "+/-", "×": "x", "→": "->", "←": "<-", "…": "...", "≤": "<=", "≥": ">=",
    "·": ".", "“": '"', "”": '"', "‘": "'", "’": "'", "°": " deg",
}  # fmt: skip


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    return "".join(_PLAIN_SIGNS.get(sign) or ascii(sign)[1:-1] for sign in characters), error.end


def prepare_console() -> None:
    """No character may crash a console that cannot show it, nor may the lack of a console under `pythonw`."""
    codecs.register_error("sandbox_stand_in", _stand_in)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="sandbox_stand_in")


def print_error(message: str) -> None:
    print(tr("error: {message}", message=message), file=sys.stderr)


def print_warnings(messages: Iterable[str]) -> None:
    for message in messages:
        print(tr("warning: {message}", message=message), file=sys.stderr)


def _read_argument(kind: Value, value: Any) -> Any:
    try:
        return kind.read(value, ())
    except SceneError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _number_or_text(text: str) -> int | float | str:
    try:
        return int(text) if text.strip().lstrip("+-").isdigit() else float(text)
    except ValueError:
        return text


def tick_argument(text: str) -> int:
    tick: int = _read_argument(TICK, _number_or_text(text))
    return tick


def cell_argument(text: str) -> Cell:
    """`X,Y,Z`"""
    cell: Cell = _read_argument(CELL, [_number_or_text(part) for part in re.split(r"[,，\s]+", text.strip("()[] "))])
    return cell


def _crop_argument(text: str) -> tuple[Cell, Cell]:
    if text.count(":") != 1:
        raise argparse.ArgumentTypeError(tr("Give two opposite corners, as X,Y,Z:X,Y,Z."))
    first, second = text.split(":")
    return cell_argument(first), cell_argument(second)


def add_scene_arguments(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    """With a `default`, the scene may be left out."""
    optional: dict[str, Any] = {"nargs": "?", "default": default} if default else {}
    parser.add_argument(
        "scene", metavar="SCENE", help=tr("the path of a scene or a schematic, or a bundled scene's name"), **optional
    )
    parser.add_argument(
        "--origin", type=cell_argument, metavar="X,Y,Z", help=tr("where a schematic's minimum corner goes")
    )
    parser.add_argument(
        "--crop",
        type=_crop_argument,
        metavar="X,Y,Z:X,Y,Z",
        help=tr("keep only this box of a schematic, in world coordinates"),
    )


def load_scene(args: argparse.Namespace) -> Scene:
    """Load the scene that the arguments name, and print its warnings."""
    scene = load(args.scene, game_version=args.game_version, origin=args.origin, crop=args.crop)
    print_warnings(scene.warnings if scene.data else [f"{scene.path}: {tr('The file holds nothing.')}"])
    return scene


class Progress:
    """A bar on standard error that appears once a job has taken a moment. In a log it is a line now and then.

    with Progress(tr("Rendering"), frames) as progress:
        progress.update(done)
    """

    _WIDTH: Final = 24

    def __init__(self, label: str, total: int) -> None:
        self.label = label
        self.total = total
        self._terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = self._started + (0.5 if self._terminal else 5.0)
        self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def update(self, done: int, total: int | None = None) -> None:
        self.total = self.total if total is None else total
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + (0.1 if self._terminal else 5.0)
        share = min(done / max(self.total, 1), 1.0)
        text = f"{self.label} [{'#' * int(share * self._WIDTH):-<{self._WIDTH}}] {done:,}/{self.total:,}"
        if share:
            text += "  " + tr("{seconds} s left", seconds=round((now - self._started) * (1.0 - share) / share))
        self.clear()
        print(text, end="" if self._terminal else "\n", file=sys.stderr, flush=True)
        # No character takes more columns than it takes bytes.
        self._drawn = len(text.encode()) if self._terminal else 0

    def clear(self) -> None:
        """Call before printing anything else."""
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0
