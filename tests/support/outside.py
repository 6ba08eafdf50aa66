"""Other people's recordings and builds, which are not part of the project and may be absent."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"
LARGE_BUILD = SHARED / "schematics" / "storage_large.litematic"
