"""`duel`: how profiles feel when both players fight."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from sandbox.analysis.workers import core_count
from sandbox.features.knockback.duels import duel_words
from sandbox.features.knockback.duels.match import Match, match_scene
from sandbox.features.knockback.duels.study import Study, fight_pool, study
from sandbox.features.knockback.jobs.shared_options import AddJob, add_styles, chosen_profiles, chosen_styles, report
from sandbox.files.outputs import add_force_argument
from sandbox.scene.saving import scene_output, write_scene
from sandbox.terminal.arguments import ranged
from sandbox.terminal.console import Progress
from sandbox.text import tr
from sandbox.text.columns import aligned

_QUICK_SECONDS = 600  # Of fighting. For less, starting other processes would take longer than it saves.


def add_jobs(add: AddJob) -> None:
    parser = add("duel", _duel, tr("Let two bots fight, and report combos and trades for each profile."))
    parser.add_argument("profiles", nargs="*", metavar="PROFILE")
    for name, span, default, text in [
        ("fights", (1, 100_000), 200, tr("fights for each profile")),
        ("seconds", (1, 600), 30, tr("the length of a fight")),
        ("seed", (0, 2**31), 0, tr("the seed of the first fight")),
    ]:
        parser.add_argument(f"--{name}", type=ranged(*span), default=default, metavar="N", help=f"{text} ({default})")
    add_styles(parser)
    parser.add_argument("--scene", type=Path, metavar="FILE", help=tr("save the first fight as a scene"))
    add_force_argument(parser)


def _duel(args: argparse.Namespace) -> int:
    styles, profiles = chosen_styles(args), chosen_profiles(args)
    matches = [Match(each.profile, styles, args.game_version, args.seconds) for each in profiles]
    with scene_output(args.scene, args.force):
        if args.scene:
            write_scene(match_scene(matches[0], args.seed), args.scene)
    total = args.fights * len(matches)
    worthwhile = total * args.seconds > _QUICK_SECONDS and core_count() > 1
    with Progress(tr("Fighting"), total) as progress, fight_pool(worthwhile) as pool:
        studies = study(matches, args.fights, args.seed, pool, progress.report)
    data = {
        "version": args.game_version, "fights": args.fights, "seconds": args.seconds, "seed": args.seed,
        "styles": [style._asdict() for style in styles], "note": tr(duel_words.MODEL_NOTE),
        "results": [{"profile": p.name} | duel_words.study_data(s) for p, s in zip(profiles, studies, strict=True)],
    }  # fmt: skip
    title = tr(
        "{fights} fights of {seconds} s in {version}, with 95% intervals.",
        fights=args.fights, seconds=args.seconds, version=args.game_version,
    )  # fmt: skip
    rows = list(_rows([each.name for each in profiles], studies))
    report(args, data, [title, "", *aligned(rows), "", tr(duel_words.MODEL_NOTE)])
    return 0


def _rows(names: Sequence[str], studies: Sequence[Study]) -> Iterator[list[str]]:
    yield ["", *names, ""]
    for name, (label, meaning, _) in duel_words.FIGURES.items():
        yield [
            tr(label),
            *(duel_words.spelled(name, duel_words.figure_of(each, name)) for each in studies),
            tr(meaning),
        ]
    yield [""] * (len(names) + 2)
    for shares in zip(*(duel_words.combo_shares(each.summary) for each in studies), strict=True):
        yield [tr("Combos of {length}", length=shares[0][0]), *(f"{share:.1%}" for _, share in shares), ""]
    yield [tr("Longest combo"), *(str(each.summary.longest_combo) for each in studies), ""]
