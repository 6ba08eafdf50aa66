"""The text on signs, painted on their boards."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Final

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sandbox.analysis.world_view import WorldView
from sandbox.formats.game_data.sign_text import LINES, Signs, SignSide
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import NORTH, Cell, Vec3
from sandbox.render.atlas import LARGEST_SIDE, MOST_HEIGHT, Atlas, Sprite
from sandbox.render.fonts import BOLD, CHINESE
from sandbox.render.lettering.labels import Caption
from sandbox.render.mesh import COVERAGE, TEXTURE, Mesh, Skin, face, merged
from sandbox.render.models.block_materials import DYES
from sandbox.render.models.building import sign_board, turned_as_placed
from sandbox.render.palette import ROLE_COLORS
from sandbox.render.tiles.pixels import TRANSLUCENT

_MOST_WRITTEN: Final = 100  # The nearest.
_LINE_HEIGHT: Final = 48  # Pixels, before the picture is reduced.
_STANDING_OFF: Final = 0.12  # Sixteenths.
_FIRST_CHINESE: Final = "\u2190"  # From the arrows on, our subset of Noto has more than Roboto.
_DARK_WOODS: Final = ("dark_oak", "spruce", "crimson", "warped", "mangrove")


def sign_meshes(view: WorldView, signs: Signs, atlas: Atlas, near: Vec3) -> Iterator[tuple[Cell, Mesh]]:
    standing = [cell for cell in signs if _is_sign(view.blocks.at(cell))]
    for cell in sorted(standing, key=lambda cell: math.dist(cell, near))[:_MOST_WRITTEN]:
        yield cell, _writing(view.blocks.at(cell), signs[cell], atlas)


def sign_captions(view: WorldView, signs: Signs, cells: set[Cell | None]) -> Iterator[Caption]:
    """For a sign that is pointed at, which may be too far away to read."""
    for cell in sorted(filter(None, cells)):
        if cell in signs and _is_sign(view.blocks.at(cell)):
            text = "\n".join(line for side in signs[cell] for line in side.lines if line)
            yield Caption(Vec3(cell[0] + 0.5, cell[1] + 1.0, cell[2] + 0.5), text, ROLE_COLORS["note"])


def _is_sign(state: BlockState) -> bool:
    return state.name.endswith("_sign") and not state.type.inert


@lru_cache(maxsize=1024)
def _writing(state: BlockState, sides: tuple[SignSide, SignSide], atlas: Atlas) -> Mesh:
    left, bottom, front, right, top, back = sign_board(state)
    meshes = []
    for side, degrees in zip(sides, (0, 180), strict=True):
        ink = DYES.get(side.color, "#000000") if side.color != "black" else ""
        ink = ink or ("#f2ead8" if state.name.startswith(_DARK_WOODS) else "#120d08")
        if any(side.lines) and (sprite := _sprite(side.lines, ink, atlas)):
            area = (left + 0.5, bottom + 0.3, front - _STANDING_OFF, right - 0.5, top - 0.3, front)
            quads = face(area, NORTH, Skin("plain", stretch=True)).quads.copy()
            quads[0, :, TEXTURE] = np.column_stack([sprite.addresses(quads[0, :, 3:5]), np.full(4, sprite.layer)])
            quads[0, :, COVERAGE] = TRANSLUCENT
            meshes.append(Mesh(quads).turned(1, degrees, (8, 8, (front + back) / 2)))
    return turned_as_placed(merged(meshes), state)


@lru_cache(maxsize=1024)
def _sprite(lines: tuple[str, ...], ink: str, atlas: Atlas) -> Sprite | None:
    """Signs leave half of the atlas to blocks."""
    if atlas.height >= MOST_HEIGHT // 2:
        return None
    runs = [[("".join(letters), chinese) for chinese, letters in groupby(line, _is_chinese)] for line in lines]
    widths = [sum(_font(chinese).getlength(words) for words, chinese in run) for run in runs]
    width = math.ceil(max(*widths, 2 * LINES * _LINE_HEIGHT))
    mask = Image.new("L", (width, LINES * _LINE_HEIGHT))
    pen = ImageDraw.Draw(mask)
    for row, run in enumerate(runs):
        x = (width - widths[row]) / 2
        for words, chinese in run:
            pen.text((x, (row + 0.8) * _LINE_HEIGHT), words, 255, _font(chinese), "ls", stroke_width=int(chinese))
            x += _font(chinese).getlength(words)
    picture = Image.new("RGBA", (LARGEST_SIDE, LARGEST_SIDE), ink)
    picture.putalpha(mask.resize(picture.size, Image.Resampling.LANCZOS))
    return atlas.add(picture)


def _is_chinese(letter: str) -> bool:
    return letter >= _FIRST_CHINESE


@cache
def _font(chinese: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(CHINESE if chinese else BOLD, _LINE_HEIGHT * 0.94, layout_engine=ImageFont.Layout.BASIC)
