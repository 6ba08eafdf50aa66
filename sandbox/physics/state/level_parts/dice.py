"""A level's own random numbers. Each entity has a generator besides."""

from sandbox.physics.core.java import JavaRandom, generator_for
from sandbox.physics.state.part import Facts, Outlook, Part


class Dice(Part):
    def __init__(self) -> None:
        self.generator: JavaRandom | None = None  # Made at its first draw, so that an undrawn seed changes nothing.
        self.skipped_draws = 0  # Draws whose values nothing needed. The generator catches up when it is next used.

    def ready(self, seed: int, owner: str) -> JavaRandom:
        if self.generator is None:
            self.generator = generator_for(seed, owner)
        if self.skipped_draws:
            self.generator.skip(self.skipped_draws)
            self.skipped_draws = 0
        return self.generator

    def copy(self) -> "Dice":
        twin = Dice()
        twin.generator, twin.skipped_draws = self.generator.copy() if self.generator else None, self.skipped_draws
        return twin

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        return self.attribute_facts(()) if outlook.chance else {}
