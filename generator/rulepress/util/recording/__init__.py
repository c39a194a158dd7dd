"""Records what a piece of work reads of some objects, and tells later whether that has changed.

The work gets stand-ins for the objects, and need not know it.
"""

from .recorder import Reads, Recorder, route_of
from .values import Fingerprints

__all__ = ["Fingerprints", "Reads", "Recorder", "route_of"]
