"""The parts that a `Level` is made of. Each copies, digests and compares itself."""
