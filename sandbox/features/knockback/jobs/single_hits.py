"""`table`, `compare` and `show`: what a profile does to one victim."""

import argparse
import re
import sys
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any, Final

from sandbox.features.knockback import tables
from sandbox.features.knockback.files.profiles import find_profiles, profile_table
from sandbox.features.knockback.jobs.shared_options import AddJob, chosen_profiles, report
from sandbox.features.knockback.scatter import Scatter, is_random, sample_outcomes, scatter_of
from sandbox.features.knockback.scenario import KINDS, RANGES, Scenario, run_scenario, scenario_scene
from sandbox.features.knockback.setting_names import WEAPON_NAMES
from sandbox.files.outputs import add_force_argument
from sandbox.physics.state.knockback_profile import PRESETS, VANILLA, KnockbackProfile
from sandbox.physics.state.setup import INPUT_KEYS
from sandbox.scene.saving import scene_output, write_scene
from sandbox.scene.schema.values import choice
from sandbox.scene.syntax.places import naming_file
from sandbox.terminal.arguments import ranged
from sandbox.terminal.console import Progress
from sandbox.text import phrase, tr
from sandbox.text.columns import aligned

_USUAL_HITS: Final = [
    (phrase("plain"), Scenario()),
    (phrase("sprint"), Scenario(sprint=True)),
    (phrase("sprint, Knockback I"), Scenario(sprint=True, level=1)),
]
_SCENARIO_HELP: Final = {
    "level": phrase("the Knockback level"),
    "aim": phrase("degrees by which the attacker looks past the victim"),
    "distance": phrase("blocks between the two"),
    "air_ticks": phrase("ticks from the victim's jump to the hit"),
    "hits": phrase("hits in a combo"),
    "interval": phrase("ticks between the hits of a combo"),
    "ping": phrase("the victim's ping, in milliseconds"),
    "immunity_ticks": phrase("the immunity timer, half of which guards the victim"),
    "resistance": phrase("the victim's knockback resistance"),
}


def add_jobs(add: AddJob) -> None:
    summary = add("table", table, tr("Plain and sprint hits for each profile. This is the default."))
    compare = add("compare", _compare, tr("Run one scenario with several profiles."))
    show = add("show", _show, tr("List the settings of profiles, and the keys that are not simulated."))
    for parser in (summary, compare, show):
        parser.add_argument("profiles", nargs="*", metavar="PROFILE")
    _add_scenario_arguments(compare)
    add_force_argument(compare)


def _add_scenario_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scenario", dest="kind", type=str.lower, choices=KINDS, help=tr("what the victim is doing"))
    parser.add_argument("--weapon", type=str.lower, choices=WEAPON_NAMES, help=tr("what hits the victim"))
    parser.add_argument(
        "--sprint", action=argparse.BooleanOptionalAction, help=tr("whether the attacker sprints; in a combo it does")
    )
    parser.add_argument(
        "--sprint-reset", action=argparse.BooleanOptionalAction, help=tr("whether it sprints again after each hit")
    )
    for key, text in _SCENARIO_HELP.items():
        summary = f"{tr(text)} ({getattr(Scenario, key)})"
        parser.add_argument(f"--{key.replace('_', '-')}", type=ranged(*RANGES[key]), metavar="N", help=summary)
    parser.add_argument("--keys", default="", metavar="KEY,…", help=tr("the keys that the victim holds"))
    parser.add_argument(
        "--samples", type=ranged(1, 100_000), default=300, metavar="N", help=tr("runs for a histogram of jitter")
    )
    parser.add_argument("--scene", type=Path, metavar="FILE", help=tr("save the first profile's run as a scene"))


def table(args: argparse.Namespace) -> int:
    rows, data = [[tr("Profile"), tr("Hit"), *tables.outcome_header(), tr("Velocity sent")]], []
    profiles = chosen_profiles(args)
    for name, profile, _ in profiles:
        for index, (label, scenario) in enumerate(_USUAL_HITS):
            steady = profile and replace(profile, jitter_horizontal=0.0, jitter_vertical=0.0)
            outcome = run_scenario(replace(scenario, version=args.game_version), steady)
            cells = [*tables.outcome_cells(outcome), tables.blow_velocity(outcome.blows[0])]
            rows.append(["" if index else name, tr(label), *cells])
            data.append(
                {"profile": name, "sprint": scenario.sprint, "level": scenario.level} | tables.outcome_data(outcome)
            )
    title = tr("A standing victim in {version}, with no jitter. Lengths are in blocks.", version=args.game_version)
    report(args, {"version": args.game_version, "results": data}, [title, "", *aligned(rows)])
    if args.job is None and not args.json:
        print("\n" + tr('"sandbox knockback --help" shows how to compare, fit, design and export.'), file=sys.stderr)
    return 0


def _scenario(args: argparse.Namespace) -> Scenario:
    given = {field.name: getattr(args, field.name, None) for field in fields(Scenario)}
    with naming_file("--keys"):
        keys = frozenset(choice(INPUT_KEYS).read(key, ()) for key in re.findall(r"\w+", args.keys))
    scenario = Scenario(**{key: value for key, value in given.items() if value is not None})
    is_combo = args.hits is not None or args.interval is not None
    kind = args.kind or ("combo" if is_combo else "falling" if args.air_ticks else "standing")
    sprint = kind == "combo" if args.sprint is None else args.sprint
    return replace(scenario, kind=kind, sprint=sprint, version=args.game_version, victim_keys=keys)


def _scatter(scenario: Scenario, profile: KnockbackProfile | None, count: int) -> Scatter:
    distances = []
    with Progress(tr("Simulating"), count) as progress:
        for outcome in sample_outcomes(scenario, profile, count):
            distances.append(outcome.distance)
            progress.update(len(distances))
    return scatter_of(distances, bins=12)


def _compare(args: argparse.Namespace) -> int:
    scenario, profiles = _scenario(args), chosen_profiles(args)
    with scene_output(args.scene, args.force):
        if args.scene:
            first = profiles[0].profile
            write_scene(scenario_scene(scenario, first, run_scenario(scenario, first)), args.scene)
    rows, details = [[tr("Profile"), *tables.outcome_header()]], []
    results: list[dict[str, Any]] = []
    for name, profile, _ in profiles:
        outcome = run_scenario(scenario, profile)
        rows.append([name, *tables.outcome_cells(outcome)])
        details += ["", name, *tables.blow_lines(outcome)]
        results.append({"profile": name} | tables.outcome_data(outcome))
        if is_random(scenario, profile):
            scatter = _scatter(scenario, profile, args.samples)
            details += tables.scatter_lines(scatter)
            results[-1]["scatter"] = scatter._asdict()
    report(args, {"scenario": asdict(scenario), "results": results}, [*aligned(rows), *details])
    return 0


def _show(args: argparse.Namespace) -> int:
    profiles = [found for text in args.profiles or PRESETS for found in find_profiles(text, args.server, every=True)]
    data, lines = [], []
    for name, profile, remarks in profiles:
        data.append({"profile": name, "settings": profile_table(profile or VANILLA), "remarks": remarks})
        lines += [name, *(f"  {line}" for line in (*tables.profile_lines(profile or VANILLA), *remarks)), ""]
    report(args, data, lines[:-1])
    return 0
