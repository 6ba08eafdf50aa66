"""`Entity.move` and its steps."""
