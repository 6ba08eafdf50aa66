"""Making a described hit in the real simulation."""

from dataclasses import replace
from functools import cache, lru_cache

from sandbox.features.knockback.arena import (
    DEFAULT_VERSION,
    GROUND,
    LONGEST_RUN,
    arena_setup,
    standing_player,
    two_players,
)
from sandbox.features.knockback.files.hit_record import LONGEST_FLIGHT, PROJECTILE_TYPES, Hit
from sandbox.physics.core.geometry import ZERO, Vec3
from sandbox.physics.gameplay.combat.hit import attack, hit_by_projectile
from sandbox.physics.gameplay.creatures.server_shortcuts import STANDING_VELOCITY
from sandbox.physics.state.knockback_profile import KOHI, KnockbackProfile
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.world import World
from sandbox.physics.tick.phases import run_tick, start_world


@lru_cache(maxsize=8)
def _arena(version: str) -> World:
    world = start_world(arena_setup(version, [standing_player(name, 0.0, 0.0, 0.0) for name in ("attacker", "victim")]))
    # Copying the whole floor for each hit would take longer than the hit.
    sections = world.home.blocks.sections
    world.home.blocks.sections = {key: ids for key, ids in sections.items() if max(abs(key[0]), abs(key[2])) <= 8}
    return world


@cache
def _server_velocities(version: str) -> list[Vec3]:
    """After each tick of a jump that does not land."""
    world = _arena(version).copy()
    attacker, victim = two_players(world)
    world.home.remove(attacker)
    victim.keys = frozenset(["jump"])
    velocities = []
    for _ in range(LONGEST_FLIGHT):
        run_tick(world)
        world.home.blocks = BlockStore()
        velocities.append(victim.server_vel)
    return velocities


def server_velocity(hit: Hit, version: str) -> Vec3 | None:
    """None if the victim was in the air, and the hit does not say for how long."""
    if hit.server_vel is not None:
        return hit.server_vel
    if hit.on_ground:
        return STANDING_VELOCITY
    return None if hit.air_ticks is None else _server_velocities(version)[hit.air_ticks - 1]


def observe(
    hit: Hit, profile: KnockbackProfile | None, version: str = DEFAULT_VERSION, seed: int = 0, landing: bool = False
) -> Hit:
    """The hit with its `velocity`, or with `landing` its `end` and `flight_ticks`. It is made at the origin."""
    world = _arena(version).copy()
    world.knockback, world.seed = profile, seed
    attacker, victim = two_players(world)
    offset = Vec3(hit.attacker[0] - hit.victim[0], GROUND, hit.attacker[1] - hit.victim[1])
    attacker.configure(world.home, {"pos": offset, "yaw": hit.yaw, "sprinting": hit.sprint})
    pos = Vec3(0.0, GROUND + (0.0 if hit.on_ground else hit.height or 0.0), 0.0)
    victim.configure(
        world.home, {"pos": pos, "on_ground": hit.on_ground, "server_vel": server_velocity(hit, version) or ZERO}
    )
    if hit.weapon == "melee":
        attack(world.home, attacker, victim, {"level": hit.level})
    else:
        missile = world.home.spawn(PROJECTILE_TYPES[hit.weapon], pos, owner=attacker.id)
        hit_by_projectile(world.home, missile, victim, 1.0)
        world.home.remove(missile)
    if not landing:
        return replace(hit, velocity=victim.vel, end=None)
    world.home.remove(attacker)
    flight_ticks = 0
    while world.time < LONGEST_RUN and not (flight_ticks and victim.vx == victim.vz == 0.0):
        run_tick(world)
        flight_ticks = flight_ticks or world.time * victim.on_ground
    end = (hit.victim[0] + victim.x, hit.victim[1] + victim.z)
    return replace(hit, velocity=None, end=end, flight_ticks=flight_ticks)


def template_hits() -> list[Hit]:
    """Hits that between them identify all six settings, with the results of Kohi's as examples."""
    plain = Hit((-2.5, 0.5), (0.5, 0.5), -90.0)
    aimed = [replace(plain, yaw=-60.0), replace(plain, yaw=-60.0, sprint=True), replace(plain, yaw=-110.0, level=1)]
    airborne = [replace(plain, on_ground=False, air_ticks=ticks) for ticks in (1, 2, 7, 9, 11)]
    last = observe(replace(plain, sprint=True, yaw=-75.0), KOHI, landing=True)
    assert last.end is not None
    landed = replace(last, end=(round(last.end[0], 3), round(last.end[1], 3)))
    return [*(observe(hit, KOHI) for hit in (plain, *aimed, *airborne)), landed]
