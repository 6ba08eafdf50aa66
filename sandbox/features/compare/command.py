"""`sandbox compare`"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sandbox.features.compare import sentences
from sandbox.features.compare.comparison import Comparison, compare
from sandbox.features.compare.lining_up import Sides, line_up, load_beside
from sandbox.features.compare.mismatches import Mismatch
from sandbox.features.compare.parting import Parting
from sandbox.features.game.log_options import add_log_arguments, refuse_log_arguments, run_against_log
from sandbox.files.outputs import add_force_argument
from sandbox.formats.saves.folders import world_folder
from sandbox.scene import Scene
from sandbox.scene.build.roster import leading_entity, require_defined
from sandbox.scene.bundled import scene_files
from sandbox.scene.loading import SCENE_SUFFIXES, is_build
from sandbox.scene.syntax.places import naming_file
from sandbox.terminal.arguments import add_scene_arguments, load_scene, tick_argument
from sandbox.terminal.console import finished, print_warnings
from sandbox.text import tr

_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scene_arguments(parser)
    add = parser.add_argument
    add("--against", required=True, metavar="V", help=tr("a game version, a game log, or another scene or schematic"))
    add("--ticks", type=tick_argument, metavar="N", help=tr("how many ticks to compare"))
    add("--subject", metavar="ID", help=tr("the entity whose path matters most"))
    add("--all", action="store_true", help=tr("list every difference between two builds"))
    add("--json", action="store_true", help=tr("print the result as JSON"))
    add_log_arguments(parser)
    add_force_argument(parser)


def run(args: argparse.Namespace) -> int:
    scene, against = load_scene(args), args.against.strip()
    is_version, path = re.fullmatch(r"\d+(\.\d+)*", against) is not None, Path(against).expanduser()
    is_a_build = is_build(world_folder(path) or path)
    if not (is_version or against in scene_files() or path.suffix.lower() in SCENE_SUFFIXES or is_a_build):
        return run_against_log(scene, path, args)
    refuse_log_arguments(args)
    other = scene.with_version(against) if is_version else load_beside(scene, against, args.game_version)
    names = (scene.version, other.version) if is_version else (args.scene, against)
    print_warnings(warning for warning in other.warnings if warning not in scene.warnings)
    sides = Sides(scene.setup, other.setup, scene.ticks) if is_version else line_up(scene, other)
    ticks = sides.ticks if args.ticks is None else args.ticks
    subject = _subject(args.subject, scene, other) or leading_entity(sides.theirs) or leading_entity(sides.mine)
    found = finished(tr("Comparing"), compare(sides.mine, sides.theirs, ticks, subject))
    if args.json:
        print(json.dumps({"ticks": ticks, "runs": names, "offset": sides.offset} | _as_data(found), default=str))
    else:
        print("\n\n".join("\n".join(lines) for lines in _paragraphs(found, sides, _short(names), args.all) if lines))
    return 0 if found.parting is None else 1


def _subject(name: str | None, scene: Scene, other: Scene) -> str | None:
    if name is not None and "#" not in name:
        with naming_file(""):
            require_defined(name, scene.kinds | other.kinds, ("--subject",))
    return name


def _short(names: sentences.Names) -> sentences.Names:
    one, other = (Path(name).name for name in names)
    return (one, other) if one != other else names


def _paragraphs(found: Comparison, sides: Sides, names: sentences.Names, lists_all: bool) -> Iterator[list[str]]:
    parting = found.parting
    if parting is None:
        yield [sentences.agreement(found.ticks, names)]
    for fault in found.faults:
        yield [
            sentences.fault_heading(found, fault),
            *(f"  {sentences.mismatch_text(each)}" for each in fault.culprits),
        ]
    for heading, each in ((tr("First step that differs:"), parting), (tr("Its effect:"), found.effect)):
        if each is not None:
            steps = zip(names, each.steps, strict=True) if each.tick or len(each.steps[0]) > 1 else ()
            told = [
                f"  {name}: {sentences.step_heading(path)}\n    {sentences.step_sentence(path)}" for name, path in steps
            ]
            yield [f"{heading} {sentences.difference_sentence(each, names)}", *told]
    if parting and parting.causes:
        yield [tr("Caused by:"), *(f"  {sentences.cause_sentence(change)}" for change in parting.causes)]
    if (others := found.others) and not found.is_of_versions:
        listed = [f"  {sentences.mismatch_text(each)}" for each in others[: None if lists_all else _LISTED]]
        rest = [tr("  and {count:,} more, which --all lists", count=len(others) - len(listed))] * (
            len(listed) < len(others)
        )
        yield [sentences.others_heading(found), *listed, *rest]
        yield [tr("In all: {tally}", tally=sentences.tally(found.mismatches))]
    yield list(sentences.preparations(sides, names))


def _as_data(found: Comparison) -> dict[str, Any]:
    def listed(mismatch: Mismatch) -> dict[str, Any]:
        keys = {"kind": mismatch.kind, "what": mismatch.what, "cell": mismatch.cell, "dimension": mismatch.dimension}
        return keys | {"sentence": sentences.mismatch_text(mismatch)}

    return {
        "difference": found.parting and _parting_data(found.parting),
        "effect": found.effect and _parting_data(found.effect),
        "faults": [
            {"tick": fault.tick, "complete": fault.is_complete, "culprits": list(map(listed, fault.culprits))}
            for fault in found.faults
        ],
        "others": [] if found.is_of_versions else list(map(listed, found.others)),
        "others_harmless": found.cleared is not None,
    }


def _parting_data(parting: Parting) -> dict[str, Any]:
    subject, field, first, second = parting.difference
    return {
        "tick": parting.tick,
        "subject": subject,
        "dimension": parting.dimension,
        "field": field,
        "values": [first, second],
        "steps": [{"kind": steps[-1].kind, "path": steps[-1].path} for steps in parting.steps],
        "causes": [{"since": rule.since, "summary": rule.summary, "rules": [*rule.values]} for rule in parting.causes],
    }
