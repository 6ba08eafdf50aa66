"""Recovering a server's knockback settings from observed hits.

Each observation is an interval, and the formula is linear in the settings once it is known which hits reached
the vertical limit and how long each flight was. So the settings that explain the hits are a union of convex
regions, and every reported interval is the extent of that union.
"""
