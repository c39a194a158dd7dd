"""A book in other formats. Each kind has a function that says which files to write."""

from .job import DOWNLOADS, Files, Job
from .kinds import download_files, export

__all__ = ["DOWNLOADS", "Files", "Job", "download_files", "export"]
