"""Sponges, which soak up water and dry in the Nether."""

from collections import deque
from typing import Final

from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.dimensions import NETHER
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.drops import drop_block
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS

_REACH: Final = 6  # Steps through water.
_MOST_SOAKED: Final = 64


class Sponge(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = True

    def placed(self, site: Site, is_new: bool) -> None:
        self.neighbour_changed(site, self)

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        if _soak_round(site):
            site.set(block_state("wet_sponge"), NOTIFY_CLIENTS)


class WetSponge(Behaviour):
    def placed(self, site: Site, is_new: bool) -> None:
        if site.level.dimension == NETHER:
            site.set(block_state("sponge"))


def _soak_round(sponge: Site) -> int:
    """Nearest first. Returns how many cells it has dried."""
    queue, soaked = deque([(sponge, 0)]), 0
    while queue:
        centre, steps = queue.popleft()
        for site in centre.neighbours():
            if site.state.fluid != "water":
                continue
            if site.state.flag("waterlogged"):
                site.set(site.state.with_value("waterlogged", False))
            else:
                if site.state.name not in ("water", "bubble_column"):  # Kelp and seagrass.
                    drop_block(site.level, site.circuit.memory, site.cell, site.state)
                site.set(AIR)
            soaked += 1
            if soaked == _MOST_SOAKED:
                return soaked
            if steps + 1 < _REACH:
                queue.append((site, steps + 1))
    return soaked
