"""Works out the exact distribution of a lowered expression."""

from .budget import MAX_CUT_OFF, Budget, TooCostlyError
from .distribution import Distribution
from .planner import Plan, Planner
