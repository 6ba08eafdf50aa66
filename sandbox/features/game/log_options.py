"""The part of `sandbox compare` that takes a game log."""

import argparse
import json
from pathlib import Path
from typing import Final

from sandbox.features.game.logs.game_log import read_log
from sandbox.features.game.logs.log_result import with_expectations
from sandbox.files.errors import in_file
from sandbox.files.outputs import guarded_output
from sandbox.scene import Scene, SceneError
from sandbox.scene.document import Document
from sandbox.scene.saving import scene_output
from sandbox.terminal.console import print_warnings
from sandbox.text import phrase, tr

_OUTPUTS: Final = {
    "--save-expectations": phrase("save the scene with a log's numbers as its expectations"),
    "--save-start": phrase("start an entity as the log has it, save that scene, and compare it"),
    "--report": phrase("write a zip of the scene, the log's numbers and the versions, with no names or paths"),
}


def add_log_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, purpose in _OUTPUTS.items():
        parser.add_argument(flag, type=Path, metavar="FILE", help=tr(purpose))


def refuse_log_arguments(args: argparse.Namespace) -> None:
    for flag in _OUTPUTS:
        if getattr(args, flag[2:].replace("-", "_")):
            raise SceneError(tr("{flag} needs a game log after --against.", flag=flag))


def run_against_log(scene: Scene, path: Path, args: argparse.Namespace) -> int:
    """Gives the exit status."""
    with (
        scene_output(args.save_expectations, args.force, scene),
        scene_output(args.save_start, args.force, scene),
        guarded_output(args.report, "report", args.force),
    ):
        log, document, said = read_log(path), Document(scene), []
        with in_file(path):
            if args.save_start:
                from sandbox.features.game.logs.seeding import seeded

                start = seeded(scene, log.tracks)
                document.edit(start.data, "")
                said.append(start.sentence)
            scene = document.scene
            comparison = log.compare(scene)
        said += [comparison.sentence, *comparison.notes]
        print_warnings(comparison.warnings)
        if args.save_start:
            document.save(args.save_start)
        if args.save_expectations:
            document.edit(with_expectations(document.scene, comparison), "")
            document.save(args.save_expectations)
        if args.report:
            from sandbox.features.game.mismatch_report import write_report

            said.append(write_report(scene, log, args.report))
    print(json.dumps(comparison.as_data()) if args.json else "\n".join(said))
    return 0 if comparison.difference is None else 1
