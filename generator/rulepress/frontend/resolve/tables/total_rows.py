"""Warns of the rows of a sheet that only add up the others, or repeat its header."""

import re
from contextlib import suppress
from fractions import Fraction

from ....diagnostics import Code, Refusal, Report
from ...source.nodes import Cell
from ...source.sheets.grids import Grid, column_letters
from ..numbers import number_in
from .sheet_layout import SheetLayout

# These words, and their languages, are model-translated.
_TOTAL = re.compile(
    r"(?i)\W*(?:grand |sub-?|sous-|zwischen)?"
    r"(?:tota(?:ls?|les?|ux|al|lt|is)|sum|summ[ae]|somm[ae]|s[ou]ma|som|(?:ins)?gesamt(?:summe)?"
    r"|average|avg"
    r"|razem|celkem|összesen|yhteensä|i alt|toplam|итого?|всего|сумма|разом|всього|σύνολο"
    r"|[合小総总總]?[計计]|总和|합계|총계|المجموع)(?!\w)\W*"
)
_AMOUNT = re.compile(r"[$€£¥]? ?([-+−]?[0-9][0-9.,/'’\s]*?) ?(?:[^\W\d]{1,3}\.?|[%€£$¥])?")
_SUM = re.compile(r"(?i)\+?(?:SUM\(|AVERAGE\(|SUBTOTAL\(\d+,)([^()]*)\)")
_FEWEST_TERMS = 3  # 1, 2, 3 is no sum
_SURE_TERMS = 5  # and 1, 2, 3, 6 may well be none


def report_total_rows(report: Report, layout: SheetLayout) -> None:
    """Warn of each row that is a total by its name, its formulas or its arithmetic."""
    for row in layout.body:
        label = next(filter(None, row))
        if row == layout.header and len(row) > 1:
            message = "this row repeats the header, but is read as one of the table's rows"
            report.warning(Code.DOUBTFUL_VALUE, label.span, message, "remove the row")
        elif (
            _is_named_total(row, label, layout.range_at)
            or any(_sums_its_column(cell, at) for at, cell in enumerate(row))
            or (row is layout.body[-1] and _adds_up(layout.body, label, layout.range_at))
        ):
            message = "this row seems to be a total, but is read as one of the table's rows"
            hint = "remove the row; a page can print a sum with `{{ sum(…) }}`"
            report.warning(Code.TOTAL_ROW, label.span, message, hint)


def _is_named_total(row: list[Cell], label: Cell, range_at: int | None) -> bool:
    """Return whether it is a total. A row that is just called so has a range, or no number."""
    if not _TOTAL.fullmatch(label):
        return False
    has_range = range_at is not None and any(_amount(cell) for cell in row[range_at:][:1])
    return not has_range and any(map(_amount, row))


def _sums_its_column(cell: Cell, at: int) -> bool:
    if not (call := _SUM.fullmatch(cell.formula)):
        return False
    own = rf"\$?{column_letters(at)}\$?\d+"
    return bool(re.fullmatch(rf"{own}:{own}|\w*\[[^\[\]@]+\]", call[1]))


def _adds_up(body: Grid, label: Cell, range_at: int | None) -> bool:
    """Return whether each number in the last row is the sum of those above, and not by chance."""
    *others, last = body
    sums = []
    for at, cell in enumerate(last):
        if total := _amount(cell):
            terms = [term for row in others for each in row[at:][:1] if (term := _amount(each))]
            if at == range_at or sum(terms) != total:
                return False
            sums.append(terms)
    if _TOTAL.match(label) or label.lower() in ("all", "overall"):  # as `Total weight` does
        return bool(sums)
    # Where each row doubles the one before, each is also the sum of all before.
    sums = [each for each in sums if len(each) >= _FEWEST_TERMS and 2 * each[-1] != sum(each)]
    return len(sums) > 1 or any(len(each) >= _SURE_TERMS or each != sorted(each) for each in sums)


def _amount(cell: Cell) -> Fraction | None:
    with suppress(Refusal):
        if found := _AMOUNT.fullmatch(cell[:40]):
            return number_in(cell.with_text(found[1]), whole=True)
    return None
