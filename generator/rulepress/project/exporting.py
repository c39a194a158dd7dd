"""Exports an edition: to where the user asks, or to the site's downloads page."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..choices import Kind, Paper
from ..diagnostics import Report
from ..export import DOWNLOADS, Job, download_files, export
from ..files import replace_files
from ..releases import Edition
from ..site.downloads import Download
from ..site.settings import TEMPLATES
from ..site.standalone import Standalone
from ..site.theme import Theme
from .driver import Project
from .printing import pdf_of


def export_edition(project: Project, edition: Edition, kind: Kind, paper: Paper, out: Path) -> Path:
    """Gives the file or folder that it wrote."""
    if kind is not Kind.PDF:
        return export(_job(project, edition), kind, out)
    is_folder = out.is_dir() or not (out.suffix or out.exists())
    file = out / f"{edition.book.id}-{edition.name}.pdf" if is_folder else out
    replace_files({file: pdf_of(project, edition, paper, project.run.report)})
    return file


def downloads_of(project: Project, edition: Edition) -> list[Download]:
    """What an export cannot express is for `export` to warn of: no one can mend an old release."""
    job = replace(_job(project, edition), report=Report())
    downloads = []
    with TemporaryDirectory(prefix="rulepress-") as empty:
        for kind in project.downloads:
            if kind is Kind.PDF:
                pdf = pdf_of(project, edition, Paper.A4, job.report)
                downloads.append(Download(kind, f"{DOWNLOADS}/{job.stem}.pdf", pdf))
            else:
                downloads += (Download(*file) for file in download_files(job, kind, Path(empty)))
    return downloads


def _job(project: Project, edition: Edition) -> Job:
    labels = Theme(project.root / TEMPLATES).labels(edition.book.language, edition.book.labels)
    drawing = partial(Standalone, edition, labels)
    return Job(edition, project.run.report, labels, drawing, project.settings.site_url)
