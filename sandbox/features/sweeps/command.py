"""`sandbox sweep`"""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import Any

from sandbox.features.sweeps.export import json_text, runs_csv, spread_csv
from sandbox.features.sweeps.inputs import SEED, VERSION, inputs_of, owners, value_in
from sandbox.features.sweeps.report import SHOWN_GROUPS, group_title, inputs_text, report_lines
from sandbox.features.sweeps.result import SweepResult
from sandbox.features.sweeps.sweeping import sweep
from sandbox.features.sweeps.targets import parse_partial_vector
from sandbox.files.outputs import add_force_argument
from sandbox.scene import Scene, SceneError
from sandbox.scene.document import Document
from sandbox.scene.saving import scene_output
from sandbox.terminal.arguments import add_scene_arguments, list_argument, load_scene, tick_argument
from sandbox.terminal.console import INTERRUPTED, Progress, print_warnings
from sandbox.text import tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add(
        "--vary",
        action="append",
        type=_variation,
        metavar="INPUT=VALUES",
        help=tr("such as player.yaw=-5:5:0.5, actions.2.tick=1:9, version=1.21,1.21.2 or pearl.vel.x=normal(0,0.1)"),
    )
    add("--inputs", action="store_true", help=tr("list the inputs that can be varied, and stop"))
    add("-n", "--runs", type=int, metavar="N", help=tr("runs for each combination of values, each with the next seed"))
    add("--subject", metavar="ID", help=tr("the entity to follow"))
    add("--ticks", type=tick_argument, metavar="N", help=tr("the length of each run"))
    add("--until", metavar="CONDITION", help=tr('end a run once this holds, such as "pos.y > 42 and vel.y < 0"'))
    add("--tolerance", type=float, metavar="T", help=tr("how far end states of one group may differ; 0 is exact"))
    add("--group-by", type=list_argument, metavar="FIELDS", help=tr("group by these alone, such as pos.x,pos.z"))
    add("--target", type=_partial_vector, metavar="X,Y,Z", help=tr("search for this position; _ leaves an axis free"))
    add("--target-vel", type=_partial_vector, metavar="X,Y,Z", help=tr("search for this velocity"))
    add("--target-dimension", metavar="NAME", help=tr("where the target is; by default in the scene's own dimension"))
    add("--any-tick", action="store_true", help=tr("measure to the target in every tick, not only at the end"))
    add("--refine", type=int, metavar="N", help=tr("how many times a search narrows its ranges"))
    add("-j", "--workers", type=int, metavar="N", help=tr("how many processes to use; by default one for each core"))
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help=tr("print the result as JSON"))
    form.add_argument("--csv", action="store_true", help=tr("print CSV"))
    add("--spread", action="store_true", help=tr("give the spread in every tick; with --csv, in place of the runs"))
    add("--save", type=Path, metavar="FILE", help=tr("save the best run of a search, or else a failure, as a scene"))
    add("--run", type=int, metavar="N", help=tr("the run that --save saves"))
    add_force_argument(parser)


def _variation(text: str) -> tuple[str, str]:
    name, sign, values = text.replace("＝", "=").rpartition("=")
    if not sign:
        raise argparse.ArgumentTypeError(tr("Give an input and its values, such as player.yaw=-5:5."))
    return name.strip(), values


def _partial_vector(text: str) -> list[float]:
    try:
        return parse_partial_vector(text)
    except SceneError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(args: argparse.Namespace) -> int:
    scene = load_scene(args)
    if args.inputs:
        _list_inputs(scene)
        return 0
    with scene_output(args.save, args.force, scene):
        return _sweep(scene, args)


def _sweep(scene: Scene, args: argparse.Namespace) -> int:
    if args.run is not None and not args.save:
        raise SceneError(tr("--run needs --save FILE."))
    if args.vary and len(dict(args.vary)) < len(args.vary):
        raise SceneError(tr("This input is varied twice."), place="--vary")
    options = {key: getattr(args, key) for key in ("runs", "subject", "ticks", "until", "tolerance", "group_by")}
    with Progress(tr("Sweeping"), 0) as progress:
        result = sweep(
            scene,
            args.vary and dict(args.vary),
            target=_target(scene, args),
            refine=args.refine,
            workers=args.workers,
            progress=progress.update,
            so_far=partial(_tell_groups, progress, []),
            **options,
        )
    print_warnings(result.warnings)
    try:
        _print(result, args)
    finally:  # A reader such as `head` may close the pipe early.
        if args.save and len(result):
            _save(result, args.run, args.save)
    return INTERRUPTED if result.cancelled else 0


def _tell_groups(progress: Progress, told: list[int], result: SweepResult) -> None:
    """The bar has the sizes of the largest, and each new one gets a line. `told` holds a run of each of those."""
    groups = result.groups
    counts = [f"{group.count:,}" for group in groups[:3]] + ["…"] * (len(groups) > 3)
    progress.label = tr("Sweeping, groups of {counts}", counts=" + ".join(counts))
    for group in groups[:SHOWN_GROUPS] if progress.has_appeared else ():
        if len(told) < SHOWN_GROUPS and not any(run in group.runs for run in told):
            told.append(int(group.runs[0]))
            progress.clear()
            print(tr("So far: {group}", group=group_title(result, group)), file=sys.stderr)


def _print(result: SweepResult, args: argparse.Namespace) -> None:
    if args.json:
        sys.stdout.writelines(json_text(result))
    elif args.csv:
        sys.stdout.writelines(spread_csv(result) if args.spread else runs_csv(result))
    else:
        print("\n".join(report_lines(result, args.spread)))


def _target(scene: Scene, args: argparse.Namespace) -> dict[str, Any] | None:
    given = {key: value for key, value in (("pos", args.target), ("vel", args.target_vel)) if value}
    manner = {
        key: value for key, value in (("at", args.any_tick and "any"), ("dimension", args.target_dimension)) if value
    }
    own = scene.data.get("sweep", {}).get("target", {})
    kept = {key: own[key] for key in own if not given or key == "dimension"}
    return kept | given | manner if given or manner else None


def _list_inputs(scene: Scene) -> None:
    listed = [SEED, VERSION, *(i for owner, place in owners(scene).items() for i in inputs_of(scene, owner, *place))]
    for varied in listed:
        value = value_in(scene, varied)
        print(varied.name if value is None else f"{varied.name} = {value}")


def _save(result: SweepResult, number: int | None, path: Path) -> None:
    if number is None and result.best:
        scene, inputs = result.best_scene(), result.best.inputs
    else:
        number = int(result.groups[min(1, len(result.groups) - 1)].runs[0]) if number is None else number
        scene, inputs = result.scene_of(number), result.run(number).inputs
    document = Document(result.scene)
    document.edit(scene.data, "")
    document.save(path)
    print(tr("Saved {file}, with {inputs}.", file=path, inputs=inputs_text(inputs)), file=sys.stderr)
