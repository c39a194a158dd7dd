"""A book in other formats. Each kind has a function that says which files to write."""

from .job import DOWNLOADS, Job
from .kinds import download_files, export

__all__ = ["DOWNLOADS", "Job", "download_files", "export"]
