"""Explosions and wind bursts."""
