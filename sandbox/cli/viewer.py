"""`sandbox [SCENE]`: the viewer."""

import argparse
from typing import TYPE_CHECKING

from sandbox.features import viewer_features
from sandbox.formats.packs.archives import Packs
from sandbox.scene.bundled import DEFAULT_SCENE
from sandbox.scene.document import Document
from sandbox.terminal.arguments import add_pack_argument, add_scene_arguments, tick_argument
from sandbox.text import tr
from sandbox.ui.shell.show_viewer import show

if TYPE_CHECKING:
    from sandbox.ui.shell.frame import Viewer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser, default=DEFAULT_SCENE)
    add_pack_argument(parser)
    parser.add_argument("--tick", type=tick_argument, default=0, metavar="N", help=tr("the tick to open at"))


def run(args: argparse.Namespace) -> int:
    document = Document.open(args.scene, args.game_version, args.origin, args.crop, args.dimension)
    Packs(args.resource_pack).close()  # A wrong path is refused before a window opens.

    from sandbox.analysis.timeline import Cursor

    def prepare(viewer: "Viewer") -> None:
        from sandbox.features.textures.ui.texture_menu import Textures

        viewer.state.navigator.go_to(Cursor(args.tick))
        if args.resource_pack:
            viewer.state.features.get(Textures).use(args.resource_pack)

    return show(document, args.lang, viewer_features, prepare)
