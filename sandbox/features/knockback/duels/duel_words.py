"""Styles and figures in words, for the command and the lab alike."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from sandbox.features.knockback.duels.figures import Figure, Summary, tally, traded
from sandbox.features.knockback.duels.match import Record
from sandbox.features.knockback.duels.study import Study
from sandbox.features.knockback.files.profiles import typed_pairs
from sandbox.physics.gameplay.duel.fight import Strike
from sandbox.physics.gameplay.duel.style import Style
from sandbox.scene.schema.duel_keys import STYLE_KEYS
from sandbox.scene.schema.values import table
from sandbox.scene.syntax.places import naming_file
from sandbox.text import phrase, tr

MODEL_NOTE: Final = phrase(
    "The hits and the movement are the game's. The players' styles are a model of people, not a fact of the game, "
    "so compare profiles by these figures and do not take them for your server's."
)
STYLE_NAMES: Final = {
    "cps": (phrase("Clicks a second"), ""),
    "reach": (phrase("Reach"), phrase("From the eyes to the other's box. The game's is 3.")),
    "aim_error": (phrase("Aim error, degrees"), phrase("A standard deviation, on the ground.")),
    "air_aim_error": (phrase("Aim error in the air"), phrase("A player who has been knocked up aims worse.")),
    "reaction": (phrase("Reaction, ticks"), phrase("It aims at where the other was this long ago.")),
    "tap_delay": (phrase("Ticks from hit to tap"), ""),
    "tap_ticks": (phrase("Length of the tap"), phrase("In ticks.")),
    "strafe": (phrase("Strafing"), phrase("The share of close fighting with A or D held.")),
    "jump_reset": (phrase("Jump-reset"), phrase("The chance of a jump just as a hit arrives.")),
    "speed": (phrase("Speed level"), phrase("2 is Speed II.")),
    "level": (phrase("Knockback level"), phrase("The enchantment's. A sprint adds 1.")),
    "ping": (phrase("Ping, ms"), phrase("It sees the other, and gets its knockback, this much later.")),
    "ping_jitter": (phrase("Ping jitter, ms"), phrase("The most by which the ping strays.")),
    "smoothing": (phrase("Smoothing, ticks"), phrase("A client shows other players this much later still.")),
}
TAP_NAMES: Final = {"w": phrase("W-tap"), "s": phrase("S-tap"), "none": phrase("No tap")}
_SHARES: Final = "{:.0%}"
# A label, what it means, and how its number is spelled.
FIGURES: Final = {
    "mean_combo": (phrase("Mean combo"), phrase("Hits in a row by one player, none of them traded."), "{:.2f}"),
    "trade_share": (phrase("Trades"), phrase("Hits that were answered within a quarter of a second."), _SHARES),
    "air_share": (phrase("Time in the air"), "", _SHARES),
    "hit_distance": (phrase("Distance at a hit"), phrase("To the other's box, as the attacker saw it."), "{:.2f}"),
    "hits_a_second": (phrase("Hits a second"), phrase("By both together."), "{:.2f}"),
    "win_share": (phrase("The player wins"), phrase("By landing more hits. A draw is half a win."), _SHARES),
    "tap_worth": (phrase("Hits with a tap"), phrase("Its share of the hits, against one that never taps."), _SHARES),
    "ping_worth": (
        phrase("Hits with less ping"),
        phrase("The same, against one with 50 ms more. Ping delays both alike."),
        _SHARES,
    ),
}


def read_style(text: str, base: Style) -> Style:
    """`cps=12,tap=s`"""
    typed = typed_pairs(text, tr("Write them as cps=12,ping=80."))
    settings = {key.lower().replace("-", "_"): value for key, value in typed.items()}
    with naming_file(text):
        return base._replace(**table({}, {k: v for k, v in STYLE_KEYS.items() if k != "bot"}).read(settings, ()))


def figure_of(study: Study, name: str) -> Figure:
    owner = getattr(study, name, None)
    figure: Figure = owner.hit_share if isinstance(owner, Summary) else getattr(study.summary, name)
    return figure


def spelled(name: str, figure: Figure, interval: bool = True) -> str:
    form = FIGURES[name][2]
    if figure.low is None or figure.high is None or not interval:
        return form.format(figure.value)
    margin = max(figure.high - figure.value, figure.value - figure.low)
    return (
        f"{form.format(figure.value)} ±{margin * 100:.1f}" if form == _SHARES else f"{figure.value:.2f} ±{margin:.2f}"
    )


def feel_sentence(summary: Summary) -> str:
    return tr(
        "In {fights} fights the mean combo is {combo}, and {share} of the hits are trades.", fights=summary.fights,
        combo=spelled("mean_combo", summary.mean_combo), share=spelled("trade_share", summary.trade_share),
    )  # fmt: skip


def score_line(strikes: Sequence[tuple[int, Strike]]) -> str:
    counted = tally(Record(list(strikes), 0, 0))
    return tr(
        "Player {own} : {other} opponent  ·  {traded} traded  ·  longest combo {combo}", own=counted.hits[0],
        other=counted.hits[1], traded=counted.traded, combo=max(counted.combos, default=0),
    )  # fmt: skip


def strike_line(strikes: Sequence[tuple[int, Strike]]) -> str:
    """The latest hit, if there is one."""
    if not strikes:
        return ""
    (_, strike), counted = strikes[-1], tally(Record(list(strikes), 0, 0))
    who, distance = tr("Opponent") if strike.side else tr("Player"), f"{strike.distance:.2f}"
    sentence = tr(
        "{who}: a sprint hit from {distance} blocks."
        if strike.sprint
        else "{who}: a plain hit from {distance} blocks.",
        who=who, distance=distance,
    )  # fmt: skip
    if traded(strikes)[-1]:
        return f"{sentence} {tr('A trade.')}"
    return f"{sentence} {tr('A combo of {length}.', length=counted.combos[-1])}" if counted.combos[-1] > 1 else sentence


def combo_shares(summary: Summary, longest: int = 6) -> Iterator[tuple[str, float]]:
    """The share of combos of each length. The last takes in all that are longer."""
    total = max(sum(summary.combo_lengths.values()), 1)
    for length in range(1, longest + 1):
        count = sum(n for each, n in summary.combo_lengths.items() if min(each, longest) == length)
        yield f"{length}{'+' * (length == longest)}", count / total


def summary_data(summary: Summary) -> dict[str, Any]:
    """Plain numbers, with their 95% intervals apart."""
    figures = {name: each for name, each in summary._asdict().items() if isinstance(each, Figure)}
    intervals = {name: None if each.low is None else [each.low, each.high] for name, each in figures.items()}
    return summary._asdict() | {name: each.value for name, each in figures.items()} | {"intervals": intervals}


def study_data(study: Study) -> dict[str, Any]:
    data = summary_data(study.summary)
    for name, trial in (("tap_worth", study.tap_worth), ("ping_worth", study.ping_worth)):
        found, kept = summary_data(trial), ("hit_share", "win_share")
        data[name] = {key: found[key] for key in ("fights", *kept)} | {
            "intervals": {key: found["intervals"][key] for key in kept}
        }
    return data
