"""Short ways to write a scene in a test."""

import sandbox

STANDING = {"on_ground": True, "vel": [0, -0.0784000015258789, 0]}


def block(pos, state):
    return {"pos": list(pos), "state": state}


def fill(low, high, state="stone"):
    return {"from": list(low), "to": list(high), "state": state}


FLOOR = fill((-8, 63, -8), (8, 63, 8))


def entity(kind, pos, name="e", **keys):
    return {"id": name, "type": kind, "pos": list(pos), **keys}


def act(tick, do, pos=None, **keys):
    return {"tick": tick, "do": do, **({} if pos is None else {"pos": list(pos)}), **keys}


def extended_piston(x, y, z, sticky=False):
    """Facing east."""
    base, head = ("sticky_piston", "sticky") if sticky else ("piston", "normal")
    return [
        block((x, y, z), f"{base}[facing=east,extended=true]"),
        block((x + 1, y, z), f"piston_head[facing=east,type={head}]"),
    ]


def simulate(blocks=(), entities=(), actions=(), version="1.21", ticks=0, **keys):
    scene = {"version": version, "block_updates": False, "blocks": list(blocks), "entities": list(entities)}
    simulation = sandbox.Simulation(sandbox.load(scene | {"actions": list(actions)} | keys))
    simulation.run(ticks=ticks)
    return simulation


def history(simulation, ticks, read, name="e"):
    """`read(entity)` after each of the next ticks."""
    values = []
    for _ in range(ticks):
        simulation.run(ticks=1)
        values.append(read(simulation.entities[name]))
    return values
