"""`sandbox render`: a picture of a scene, with no window."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.cli.common import add_scene_arguments, load_scene, tick_argument
from sandbox.scene import Scene, SceneError
from sandbox.scene.document import Document
from sandbox.scene.files import replacing
from sandbox.text import tr

if TYPE_CHECKING:
    from PIL.Image import Image

SMALLEST_SIDE, LARGEST_SIDE = 16, 4096


def size_argument(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})[x×*](\d{1,5})", text.strip().lower())
    if not match or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in match.groups()):
        advice = tr(
            "Give a size such as 1280x720, each side from {low} to {high}.", low=SMALLEST_SIDE, high=LARGEST_SIDE
        )
        raise argparse.ArgumentTypeError(advice)
    return int(match[1]), int(match[2])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=tr("the file to write"))
    parser.add_argument("--tick", type=tick_argument, default=0, metavar="N", help=tr("the tick of a still"))
    parser.add_argument("--size", type=size_argument, default=(1280, 720), metavar="WxH", help=tr("in pixels"))
    parser.add_argument("--panels", action="store_true", help=tr("show the viewer's panels too"))


def run(args: argparse.Namespace) -> int:
    if args.output.suffix.lower() != ".png":
        raise SceneError(tr("The name must end in .png."), str(args.output))
    scene = load_scene(args)

    from sandbox.render.context import GraphicsError, graphics_error

    try:
        image = _still(scene, args.tick, args.size, args.panels)
    except (GraphicsError, ImportError) as error:
        raise SceneError(str(error if isinstance(error, GraphicsError) else graphics_error(error))) from None
    with replacing(args.output) as temporary:
        image.convert("RGB").save(temporary, "PNG")
    return 0


def _still(scene: Scene, tick: int, size: tuple[int, int], panels: bool) -> "Image":
    from sandbox.analysis.timeline import Cursor
    from sandbox.render.context import offscreen_context
    from sandbox.ui.frame import Viewer
    from sandbox.ui.framing import opening_camera
    from sandbox.ui.offscreen import Studio, scale_for
    from sandbox.ui.state import ViewerState

    ctx = offscreen_context()
    state, studio = ViewerState(Document(scene)), Studio(ctx, size)
    state.timeline.reach(max(tick, state.length) if panels else tick)
    state.go_to(Cursor(tick))
    if panels:
        return studio.screenshot(Viewer(state, ctx, scale_for(size), interactive=False))
    state.camera = opening_camera(scene, state.timeline, size[0] / size[1])
    return studio.picture([state.moment()])
