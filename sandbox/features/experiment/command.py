"""`sandbox experiment`"""

import argparse
import json
from contextlib import ExitStack
from pathlib import Path

from sandbox.features.experiment.chained_pack import write_experiment
from sandbox.features.experiment.verdicts import VERDICT_WORDS, Results, read_results
from sandbox.files.errors import SceneError
from sandbox.files.outputs import add_force_argument, guarded_output
from sandbox.files.writing import write_file
from sandbox.formats.game_data.versions import DEFAULT_VERSION
from sandbox.scene.saving import scene_output
from sandbox.terminal.console import print_warnings
from sandbox.text import tr
from sandbox.text.columns import aligned


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("log", nargs="?", type=Path, metavar="LOG", help=tr("the game's log, once the pack has run"))
    what = tr("with no log, the .zip for the data pack; with one, a folder for the scenes with the game's values")
    add("-o", "--output", type=Path, metavar="PATH", help=what)
    add("--json", action="store_true", help=tr("print the result as JSON"))
    add_force_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.log is None:
        if args.output is None or args.output.suffix.lower() != ".zip":
            fix = tr(
                'First run "sandbox experiment -o experiment.zip --game-version V", with the version of your game.'
            )
            raise SceneError(tr("Name a .zip to write, or a log to read."), fix=fix)
        with guarded_output(args.output, ".zip", args.force):
            print(*write_experiment(args.game_version or DEFAULT_VERSION, args.output), sep="\n")
        print(tr('Then run "sandbox experiment" on the game\'s logs/latest.log.'))
        return 0
    results = read_results(args.log)
    print_warnings(results.warnings)
    if args.output:
        _write_scenes(results, args.output, args.force)
    if args.json:
        scenes = {trial.name: found.as_data() for trial, found in results.compared}
        mechanics = {row.key: {"verdict": row.verdict, "scenes": row.scenes} for row in results.rows}
        print(json.dumps({"version": results.version, "mechanics": mechanics, "scenes": scenes}))
    else:
        rows = [(row.title, tr(VERDICT_WORDS[row.verdict]), ", ".join(row.scenes)) for row in results.rows]
        print(*aligned(rows), "", *results.differences, results.summary, sep="\n")
        saved = tr("Wrote the scenes, with the game's values, to {folder}.", folder=args.output)
        print(saved if args.output else tr("Add -o FOLDER to write the scenes with the game's values."))
    return 1 if results.differences else 0


def _write_scenes(results: Results, folder: Path, force: bool) -> None:
    """Every file is checked before any is written."""
    files = {folder / name: text for name, text in results.scene_files()}
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as guards:
        for path, text in files.items():
            guards.enter_context(scene_output(path, force, text=text))
        for path, text in files.items():
            write_file(path, text)
