"""`sandbox [SCENE]`: the viewer."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from sandbox.cli.arguments import add_scene_arguments, tick_argument
from sandbox.scene import SceneError
from sandbox.scene.bundled import DEFAULT_SCENE
from sandbox.scene.document import Document
from sandbox.text import LANGUAGES, set_language, tr

if TYPE_CHECKING:
    from sandbox.ui.frame import Viewer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser, default=DEFAULT_SCENE)
    parser.add_argument("--tick", type=tick_argument, default=0, metavar="N", help=tr("the tick to open at"))


def run(args: argparse.Namespace) -> int:
    document = Document.open(args.scene, args.game_version, args.origin, args.crop)

    from sandbox.analysis.timeline import Cursor

    return show(document, args.lang, lambda viewer: viewer.state.go_to(Cursor(args.tick)))


def show(document: Document, language: str | None, prepare: "Callable[[Viewer], None]") -> int:
    """Until the window is closed. `prepare` runs before the first frame."""
    from sandbox.render.context import GraphicsError, graphics_error

    try:
        from sandbox.ui.settings import Settings, config_folder
        from sandbox.ui.state import ViewerState
        from sandbox.ui.window import run_window
    except ImportError as error:
        raise SceneError(str(graphics_error(error))) from None
    settings = Settings(config_folder())
    if not language and (saved := settings.get("language", "")) in LANGUAGES:
        set_language(saved)
    try:
        run_window(ViewerState(document, settings), prepare)
    except GraphicsError as error:
        raise SceneError(str(error)) from None
    return 0
