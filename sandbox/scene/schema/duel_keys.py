"""The `duel` of a scene: two players, and the style of each."""

from collections.abc import Mapping
from typing import Any, Final

from sandbox.physics.gameplay.duel.fight import Duel, Fighter
from sandbox.physics.gameplay.duel.style import STYLE_RANGES, TAPS, Style
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.scene.schema.values import FLAG, TEXT, between, choice, list_of, shown, table
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

STYLE_KEYS: Final = {"tap": choice(TAPS), "bot": FLAG} | {key: between(*span) for key, span in STYLE_RANGES.items()}


def _duel(entries: list[dict[str, Any]], place: Place) -> Duel:
    if len(entries) != 2 or entries[0]["id"] == entries[1]["id"]:
        raise Refusal(place, tr("A duel is between two different players."))
    first, second = (Fighter(entry.pop("id"), Style(**entry)) for entry in entries)
    return Duel(first, second)


def require_players(duel: Duel, starting: Mapping[str, EntityKind]) -> None:
    for index, fighter in enumerate((duel.first, duel.second)):
        if fighter.id not in starting or starting[fighter.id].family != "player":
            raise Refusal(
                ("duel", index, "id"), tr("There is no player {id} among the entities.", id=shown(fighter.id))
            )


DUEL: Final = list_of(table({"id": TEXT}, STYLE_KEYS)).then(_duel)
