"""A book for printing. Its pages become data, which a Typst template lays out."""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ...diagnostics import Code, Refusal, Report
from ...util.choices import Paper
from .sections import RenderedBook


def print_pdf(rendered: RenderedBook, paper: Paper, report: Report) -> bytes:
    if not all(map(find_spec, ("typst", "PIL"))):
        hint = "in Rulepress's own folder, run `pip install '.[pdf]'`"
        raise Refusal.of(Code.MISSING_EXTRA, None, "a PDF needs Typst and Pillow", hint)

    # These import the optional packages.
    from .document import document_of
    from .fonts import check_characters, stage_fonts
    from .images import Images
    from .typesetter import Typesetter

    edition = rendered.edition
    with TemporaryDirectory(prefix="rulepress-pdf-") as folder:
        typesetter = Typesetter(Path(folder), rendered.templates)
        stage_fonts(edition, typesetter, report)
        document = document_of(rendered, paper, Images(edition.files, typesetter, report))
        check_characters(document, edition.book.appearance.fonts, typesetter, report)
        return typesetter.typeset(document)
