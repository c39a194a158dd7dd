"""Renames: which names change, the edits that follow, and the proof that nothing else changed."""

from .meaning import Meaning
from .new_names import NewNames, new_names
from .planning import Rename, plan_changes

__all__ = ["Meaning", "NewNames", "Rename", "new_names", "plan_changes"]
