"""Which release a file is for."""

from typing import Final

from sandbox.physics.core.rules import RELEASES, release_index

DEFAULT_VERSION: Final = "1.21"
NEWEST: Final = list(RELEASES)[-1]


def release_of(data_version: int) -> str | None:
    """A snapshot counts as the release after it. None if it is newer than any that we know."""
    return next((release for release, number in RELEASES.items() if number >= data_version), None)


def since(version: str, release: str) -> bool:
    return release_index(version) >= release_index(release)
