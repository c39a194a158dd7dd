"""A book as a module for Foundry VTT, version 13 and later."""

from .module import MANIFEST, as_foundry, check_folder_name

__all__ = ["MANIFEST", "as_foundry", "check_folder_name"]
