"""The scenario `kerberized` has the faults of `distribution`, and those of a login."""

from .distribution import FAULTS

BY_NAME = {fault.name: fault for fault in FAULTS}
