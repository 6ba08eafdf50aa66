"""The panels that every viewer has. `features/panels.py` docks them."""
