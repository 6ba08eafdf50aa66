"""The arguments that several commands take, and the scene that they name."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sandbox.files.limits import MAX_TICKS
from sandbox.physics.core.geometry import Cell
from sandbox.scene import Scene, SceneError, load
from sandbox.scene.schema.values import CELL, Value, between
from sandbox.terminal.console import print_warnings
from sandbox.text import tr
from sandbox.text.numbers import number_or_text, plainly_typed


def _read_argument(kind: Value, value: Any) -> Any:
    try:
        return kind.read(value, ())
    except SceneError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def ranged(low: float, high: float) -> Callable[[str], Any]:
    return lambda text: _read_argument(between(low, high), number_or_text(text))


tick_argument = ranged(0, MAX_TICKS)


def list_argument(text: str) -> list[str]:
    return re.split(r"[,、\s]+", plainly_typed(text).strip("()[] "))


def _coordinates(text: str) -> list[int | float | str]:
    """F3 shows a position as `X / Y / Z`."""
    return [number_or_text(part) for part in list_argument(plainly_typed(text).replace("/", " "))]


def cell_argument(text: str) -> Cell:
    """`X,Y,Z`"""
    parts = _coordinates(text)
    if len(parts) != 3 or not all(isinstance(part, int | float) and part % 1 == 0 for part in parts):
        raise argparse.ArgumentTypeError(
            tr("Give three numbers with no decimals, as X,Y,Z. F3 shows them after Block.")
        )
    cell: Cell = _read_argument(CELL, parts)
    return cell


def _crop_argument(text: str) -> tuple[Cell, Cell]:
    """A corner may be any point in its cell. Six numbers, as `/fill` takes them, need no colon."""
    corners = [_coordinates(corner) for corner in plainly_typed(text).split(":")]
    parts = [part for corner in corners for part in corner]
    whole = [math.floor(part) for part in parts if not isinstance(part, str) and -math.inf < part < math.inf]
    if len(whole) != 6 or [len(corner) for corner in corners] not in ([3, 3], [6]):
        raise argparse.ArgumentTypeError(tr("Give two opposite corners, as X,Y,Z:X,Y,Z."))
    return _read_argument(CELL, whole[:3]), _read_argument(CELL, whole[3:])


def add_scene_arguments(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    """With a `default`, even an empty one, the scene may be left out."""
    optional: dict[str, Any] = {"nargs": "?", "default": default} if default is not None else {}
    what = tr("the path of a scene, a schematic or a world's folder, or a bundled scene's name")
    parser.add_argument("scene", metavar="SCENE", help=what, **optional)
    parser.add_argument(
        "--origin", type=cell_argument, metavar="X,Y,Z", help=tr("where a schematic's minimum corner goes")
    )
    parser.add_argument(
        "--crop",
        type=_crop_argument,
        metavar="X,Y,Z:X,Y,Z",
        help=tr("keep only this box of a schematic or a world, in world coordinates"),
    )
    parser.add_argument(
        "--dimension",
        metavar="NAME",
        help=tr("overworld, the_nether, the_end or a data pack's own: of a world, a schematic or a scene"),
    )


def add_pack_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--resource-pack", action="append", default=[], type=Path, metavar="PATH",
        help=tr("draw blocks with this game jar or resource pack; repeat it to lay packs on top"),
    )  # fmt: skip


def load_scene(args: argparse.Namespace) -> Scene:
    """Load the scene that the arguments name, and print its warnings."""
    scene = load(
        args.scene, game_version=args.game_version, origin=args.origin, crop=args.crop, dimension=args.dimension
    )
    print_warnings(scene.warnings if scene.data else [f"{scene.path}: {tr('The file holds nothing.')}"])
    return scene
