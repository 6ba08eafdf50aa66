"""Set hits on flat ground, run by the real simulation. It keeps the actions that it took, so it is a scene too."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final, NamedTuple

from sandbox.features.knockback.arena import (
    DEFAULT_VERSION,
    GROUND,
    LONGEST_RUN,
    arena_setup,
    floor_under,
    standing_player,
    two_players,
)
from sandbox.features.knockback.files.hit_record import PROJECTILE_TYPES
from sandbox.features.knockback.files.profiles import scene_knockback
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.core.java import clamp
from sandbox.physics.gameplay.creatures.player import Player
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import find_entity_kind
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.physics.state.setup import Action, Setup
from sandbox.physics.tick.phases import run_tick, start_world, trace_tick
from sandbox.text import phrase

KINDS: Final = {
    "standing": phrase("Standing"),
    "sprinting": phrase("Sprinting in"),
    "falling": phrase("In the air"),
    "combo": phrase("Combo"),
}
# The range of each number of a scenario.
RANGES: Final[dict[str, tuple[float, float]]] = {
    "level": (0, 10), "aim": (-180.0, 180.0), "distance": (0.0, 6.0), "air_ticks": (1, 11), "hits": (1, 20),
    "interval": (1, 40), "ping": (0, 1000), "immunity_ticks": (0, 40), "resistance": (0.0, 1.0),
}  # fmt: skip
MELEE_REACH: Final = 3.0
_SPRINT_VELOCITY: Final = 0.15319  # What a steady sprint keeps between ticks.
_CHASE_GAP: Final = 2.0  # Nearer than this the attacker stops running.
_MILLISECONDS_PER_TICK: Final = 50
_MARGIN: Final = 3  # Of a scene's floor, round the paths.


@dataclass(frozen=True)
class Scenario:
    """The victim starts at the origin, and is hit from the west."""

    kind: str = "standing"
    version: str = DEFAULT_VERSION
    sprint: bool = False  # The attacker's.
    level: int = 0
    aim: float = 0.0  # Degrees by which the attacker looks to the right of the victim.
    distance: float = 2.5
    air_ticks: int = 8  # From the victim's jump to the hit, in the "falling" kind.
    hits: int = 4  # This and the next two are for a combo.
    interval: int = 10
    sprint_reset: bool = True
    victim_keys: frozenset[str] = frozenset()  # Held until it lands after the last hit.
    ping: int = 0  # The victim's, in milliseconds, there and back.
    immunity_ticks: int = 20
    resistance: float = 0.0
    weapon: str = "melee"  # Or a projectile, which is let go just before the victim.

    @property
    def ping_ticks(self) -> int:
        return (self.ping + _MILLISECONDS_PER_TICK // 2) // _MILLISECONDS_PER_TICK

    @property
    def hit_ticks(self) -> range:
        first = self.air_ticks + 1 if self.kind == "falling" else 1
        return range(first, first + (self.hits if self.kind == "combo" else 1) * self.interval, self.interval)

    def entities(self) -> list[dict[str, Any]]:
        attacker = standing_player("attacker", -self.distance, 0.0, self.aim - 90.0)
        victim = standing_player("victim", 0.0, 0.0, 90.0)
        if self.kind == "sprinting":
            victim["sprinting"], victim["vel"][0] = True, -_SPRINT_VELOCITY
        if self.kind == "combo":
            victim["health"] = 1000.0
            attacker["vel"][0] = _SPRINT_VELOCITY * self.sprint
        usual = {"ping_ticks": 0, "immunity_ticks": 20, "knockback_resistance": 0.0}
        given = (self.ping_ticks, self.immunity_ticks, self.resistance)
        return [attacker, victim | {key: value for key, value in zip(usual, given, strict=True) if value != usual[key]}]


class Blow(NamedTuple):
    tick: int
    pos: Vec3  # The victim's.
    reach: float  # From the attacker's eyes to the victim's box.
    sprinting: bool
    velocity: Vec3 | None  # What the packet holds. None if there was none.
    arrows: tuple[tuple[str, Vec3], ...]  # As in the trace: the server's velocity, then each step of the push.


class Outcome(NamedTuple):
    path: tuple[Vec3, ...]  # The victim's, from tick 0 until it rests.
    chase: tuple[Vec3, ...]  # The attacker's.
    blows: tuple[Blow, ...]
    distance: float  # From the first hit to rest. Negative if the victim ends up nearer to the attacker's start.
    landing: float  # The same to where it touches down.
    peak: float  # Above the ground.
    flight_ticks: int  # From the first hit on.
    settled: bool  # False if it left the floor or was still moving after a minute.
    actions: tuple[dict[str, Any], ...]


@lru_cache(maxsize=16)
def _setup(scenario: Scenario) -> Setup:
    return arena_setup(scenario.version, scenario.entities())


def run_scenario(scenario: Scenario, profile: KnockbackProfile | None, seed: int = 0, blows: bool = True) -> Outcome:
    """Without `blows` it is faster, and the outcome has none."""
    return _Run(scenario, profile, seed, blows).run()


class _Run:
    def __init__(self, scenario: Scenario, profile: KnockbackProfile | None, seed: int, traced: bool) -> None:
        self.scenario, self.traced = scenario, traced
        self.world = start_world(replace(_setup(scenario), knockback=profile, seed=seed))
        self.attacker, self.victim = two_players(self.world)
        self.actions: list[dict[str, Any]] = []
        self.blows: list[Blow] = []

    def run(self) -> Outcome:
        victim, hit_ticks = self.victim, self.scenario.hit_ticks
        is_thrown = self.scenario.weapon != "melee"  # Then the hit comes after the victim's move in that tick.
        path, chase, flight_ticks, landing, settled = [victim.pos], [self.attacker.pos], 0, None, False
        while not settled and len(path) <= LONGEST_RUN and victim.y > GROUND - 1.0 and not victim.removed:
            tick, was_on_ground = len(path), victim.on_ground
            self._steer(tick, landed=landing is not None)
            if tick in hit_ticks:
                self._strike(tick)
            else:
                run_tick(self.world)
            path.append(victim.pos)
            chase.append(self.attacker.pos)
            flight_ticks += tick >= hit_ticks[0] and landing is None and not (was_on_ground and victim.on_ground)
            if tick >= hit_ticks[-1] + self.scenario.ping_ticks + is_thrown and victim.on_ground:
                landing = landing or victim.pos
                settled = path[-1] == path[-2]
        flight = path[hit_ticks[0] - 1 :]
        return Outcome(
            tuple(path), tuple(chase), tuple(self.blows),
            _travelled(flight[0], path[-1]), _travelled(flight[0], landing or path[-1]),
            max(pos.y for pos in flight) - GROUND, flight_ticks, settled, tuple(self.actions),
        )  # fmt: skip

    def _steer(self, tick: int, landed: bool) -> None:
        scenario, attacker, victim = self.scenario, self.attacker, self.victim
        hit_ticks = scenario.hit_ticks
        keys = set(scenario.victim_keys) if tick >= hit_ticks[0] and not landed else set()
        if scenario.kind == "sprinting" and not landed:
            keys |= {"forward", "sprint"}
        if scenario.kind == "falling" and tick == 1:
            keys.add("jump")
        turns = tick in hit_ticks[1:]
        self._hold(victim, keys, _bearing(victim, attacker) if turns and keys else None)

        keys = set()
        if hit_ticks[0] <= tick < hit_ticks[-1] and math.dist(attacker.pos[::2], victim.pos[::2]) > _CHASE_GAP:
            keys = {"forward", "sprint"} if scenario.sprint and scenario.sprint_reset else {"forward"}
        self._hold(attacker, keys, _bearing(attacker, victim) + scenario.aim if turns else None)

    def _hold(self, player: Player, keys: set[str], yaw: float | None) -> None:
        turn = {} if yaw is None or round(yaw, 3) == round(player.yaw, 3) else {"yaw": round(yaw, 3)}
        if keys != player.keys or turn:
            self._act("input", id=player.id, keys=sorted(keys), **turn)

    def _strike(self, tick: int) -> None:
        scenario, attacker = self.scenario, self.attacker
        sprinting = scenario.sprint and (scenario.sprint_reset or tick == scenario.hit_ticks[0])
        if sprinting != attacker.sprinting:
            self._act("set", id=attacker.id, sprinting=sprinting)
        if scenario.weapon == "melee":
            self._act("attack", id=attacker.id, target=self.victim.id, level=scenario.level)
        else:
            x, y, z = self.victim.pos
            kind, place = PROJECTILE_TYPES[scenario.weapon], [x - 1.5, y + 1.0, z]
            self._act(
                "spawn", id=f"{scenario.weapon}{tick}", type=kind, pos=place, vel=[2.0, 0.0, 0.0], owner=attacker.id
            )
        if not self.traced:
            run_tick(self.world)
            return
        reach = _reach(attacker, self.victim)
        hit = next(iter(trace_tick(self.world).find("knockback")), None)
        if hit is None:  # A rod that does not push, or a projectile that missed.
            self.blows.append(Blow(tick, self.victim.pos, reach, sprinting, None, (("old", self.victim.server_vel),)))
            return
        packet = next((node.data["received"] for node in hit.find("velocity_packet")), None)
        self.blows.append(Blow(tick, hit.data["pos"], reach, sprinting, packet, hit.data["arrows"]))

    def _act(self, do: str, **keys: Any) -> None:
        tick = self.world.time + 1
        self.actions.append({"tick": tick, "do": do, **keys})
        if "keys" in keys:
            keys["keys"] = frozenset(keys["keys"])
        if do == "spawn":
            keys |= {"type": find_entity_kind(keys["type"]), "pos": Vec3(*keys["pos"]), "vel": Vec3(*keys["vel"])}
        self.world.actions.setdefault(tick, []).append(Action(tick, do, keys))


def _travelled(start: Vec3, end: Vec3) -> float:
    return math.copysign(math.dist(start[::2], end[::2]), end.x - start.x)


def _bearing(source: Entity, target: Entity) -> float:
    return math.degrees(math.atan2(source.x - target.x, target.z - source.z))


def _reach(attacker: Entity, victim: Entity) -> float:
    eyes = (attacker.x, attacker.y + attacker.eye_height, attacker.z)
    return math.dist(eyes, [clamp(eyes[axis], victim.box[axis], victim.box[axis + 3]) for axis in range(3)])


def scenario_scene(
    scenario: Scenario, profile: KnockbackProfile | None, outcome: Outcome, also: tuple[Outcome, ...] = ()
) -> dict[str, Any]:
    """The data of a scene that repeats an outcome of seed 0 to the bit. Its floor covers the paths in `also` too."""
    points = [pos for each in (outcome, *also) for pos in each.path + each.chase]
    return {
        "format": 1,
        "title": {"en": "Knockback lab", "zh": "击退实验室"},
        "version": scenario.version,
        "ticks": len(outcome.path) - 1,
        "knockback": scene_knockback(profile),
        "blocks": [floor_under([pos.x for pos in points], [pos.z for pos in points], _MARGIN)],
        "entities": scenario.entities(),
        "actions": list(outcome.actions),
    }
