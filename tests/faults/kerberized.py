"""The scenario `kerberized` has the faults of `distribution`."""

from .distribution import BY_NAME

__all__ = ["BY_NAME"]
