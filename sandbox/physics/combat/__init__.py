"""Damage and knockback."""
