"""The knockback lab."""

from sandbox.ui.features.knockback.feature import KnockbackLab

__all__ = ["KnockbackLab"]
