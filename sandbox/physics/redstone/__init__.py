"""Block updates and redstone. `engine.py` is the way in, and `catalogue.py` says which block behaves how."""
