from rulepress.diagnostics import Code, Diagnostic, Refusal, Report, SourceFile, Span, listed

FILE = SourceFile("travel.yaml", "rows:\n  5-8: Fog\n")
RANGE = Span(FILE, 8, 11)


def test_a_fault_shows_its_line_and_points_at_its_place():
    fault = Diagnostic.error(Code.TABLE_GAP, RANGE, "no row covers 4", "add a row for 4")
    assert str(fault).split("\n") == [
        "error[table-gap]: no row covers 4",
        " --> travel.yaml:2:3",
        "  |",
        "2 |   5-8: Fog",
        "  |   ^^^",
        "  hint: add a row for 4",
    ]


def test_a_long_line_is_cut_to_the_part_around_the_fault():
    file = SourceFile("camp.md", "a" * 500 + "X" + "b" * 500)
    *_, line, carets = str(Diagnostic.error(Code.LIMIT, Span(file, 500, 501), "here")).split("\n")
    assert len(line) < 120
    assert line.index("X") == carets.index("^")


def test_faults_come_in_the_order_of_the_file_and_once_each():
    report = Report()
    report.error(Code.TABLE_GAP, RANGE, "second")
    report.error(Code.TABLE_GAP, RANGE, "second again")
    report.error(Code.WRONG_SHAPE, FILE.top, "first")
    assert [fault.message for fault in report] == ["first", "second"]


def test_a_refusal_that_follows_from_another_fault_adds_nothing():
    report = Report()
    with report.catching():
        raise Refusal
    assert (list(report), report.failures) == ([], 1)


def test_a_long_list_is_cut_short():
    assert listed("abc") == "`a`, `b` and `c`"
    assert listed(range(100), quote="").endswith("10 and 89 more")
