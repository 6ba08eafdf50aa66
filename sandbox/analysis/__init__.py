"""Questions about a run: where it is, why, and how it differs from another."""
