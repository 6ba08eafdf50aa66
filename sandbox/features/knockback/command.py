"""`sandbox knockback`"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.features.knockback.arena import DEFAULT_VERSION
from sandbox.features.knockback.files.servers import SERVERS
from sandbox.features.knockback.jobs import designing, duelling, recorded_hits, server_jobs, single_hits
from sandbox.physics.state.knockback_profile import PRESETS
from sandbox.text import tr

if TYPE_CHECKING:
    from sandbox.ui.shell.frame import Viewer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))
    parser.epilog = tr(
        "A PROFILE is a preset ({presets}), a server's file (knockback.yml or knockback.yml:NAME) or a scene, "
        "and may go on with changes: kohi,horizontal=0.38",
        presets=", ".join(PRESETS),
    )
    commands = parser.add_subparsers(dest="job", metavar="JOB")

    def add(
        name: str, job: Callable[[argparse.Namespace], int], summary: str, server: bool = True
    ) -> argparse.ArgumentParser:
        child = commands.add_parser(name, help=summary, description=summary, epilog=parser.epilog if server else None)
        child.set_defaults(run_job=job)
        child.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help=tr("print JSON"))
        if server:
            text = tr("whose file it is, where it cannot tell: {names}, or a key map", names=", ".join(SERVERS))
            child.add_argument("--server", help=text)
        return child

    parser.set_defaults(run_job=single_hits.table, profiles=[], server=None)
    for module in (single_hits, duelling, designing, recorded_hits, server_jobs):
        module.add_jobs(add)
    summary = tr("Open the lab in the viewer.")
    lab = commands.add_parser("lab", help=summary, description=summary)
    lab.add_argument("files", nargs="*", type=Path, metavar="FILE", help=tr("a server's file, or recorded hits"))
    lab.set_defaults(run_job=_lab)


def run(args: argparse.Namespace) -> int:
    args.game_version = args.game_version or DEFAULT_VERSION
    status: int = args.run_job(args)
    return status


def _lab(args: argparse.Namespace) -> int:
    from sandbox.features import viewer_features
    from sandbox.scene import load
    from sandbox.scene.document import Document
    from sandbox.ui.shell.show_viewer import show

    def prepare(viewer: "Viewer") -> None:
        from sandbox.features.knockback.ui.knockback_lab import KnockbackLab

        lab = viewer.state.features.get(KnockbackLab)
        lab.bench.scenario = replace(lab.bench.scenario, version=args.game_version)
        lab.open()
        viewer.drop(args.files)

    return show(Document(load({"version": args.game_version})), args.lang, viewer_features, prepare)
