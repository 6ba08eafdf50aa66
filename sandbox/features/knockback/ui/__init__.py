"""The knockback lab."""

from sandbox.features.knockback.ui.knockback_lab import KnockbackLab

FEATURES = [KnockbackLab]
