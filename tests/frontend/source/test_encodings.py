import pytest

from support.marked import assert_faults

TABLE = "tables: {gear: {columns: {name: text, note: text}, source: gear.csv%s}}"
WESTERN = [
    *("é", "Épée", "Größe ÄÖÜ", "¿Qué? ¡Ñu!", "Blåbær Ø", "ação", "Þórð", "Œuf", "Šžÿ", "ÀÉÎÕÜ"),
    *("£5 €3", "½ ¼ ¾", "×2 ±1 20°", "“x”—…", "†‡§¶", "l’eau", "©®™", "• a • b", "µ²³", "«a»"),
]


def note(project, text, saved_as, keys=""):
    project.write({"gear.csv": f"name;note\r\nx;{text}\r\n".encode(saved_as)}).data(TABLE % keys)
    return project.book().table("gear").rows[0].cells[1]


def codes(project):
    return [f"{each.severity} {each.code}" for each in project.diagnostics()]


@pytest.mark.parametrize("text", WESTERN)
def test_western_text_is_read_rightly_and_only_a_guess_is_reported(project, text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert note(project, text, encoding) == text
    assert codes(project) == []
    assert note(project, text, "cp1252") == text
    assert codes(project) == ["warning guessed-encoding"]


@pytest.mark.parametrize(
    ("text", "saved_as", "named"),
    [
        ("Меч", "cp1251", "Windows-1251"),
        ("Меч", "utf-8", "windows-1251"),
        ("Меч", "utf-16", "windows-1251"),
        ("Меч", "utf-16-le", "UTF-16LE"),
        ("Łódź", "cp1250", "cp1250"),
        ("长剑", "gbk", "GB2312"),
        ("剣①", "cp932", "Shift_JIS"),
        ("ดาบ", "cp874", "windows-874"),
        ("l’épée", "cp1252", "latin1"),
        ("épée", "mac-roman", "macintosh"),
    ],
)
def test_a_named_encoding_is_used_unless_the_file_is_unicode(project, text, saved_as, named):
    assert note(project, text, saved_as, f", encoding: {named}") == text
    assert codes(project) == []


@pytest.mark.parametrize(("text", "saved_as"), [("Меч", "cp1251"), ("剑", "gbk"), ("　a", "cp932")])
def test_another_code_page_never_passes_in_silence(project, text, saved_as):
    project.write({"gear.csv": f"name,note\nx,{text}".encode(saved_as)}).data(TABLE % "")
    [fault] = project.diagnostics()
    assert (fault.severity, fault.span.line, fault.span.column) == ("warning", 2, 3)
    assert "`encoding: " in str(fault)


@pytest.mark.parametrize("name", ["windos-1251", "ANSI", "rot13", "unicode_escape", "undefined"])
def test_an_unknown_encoding_is_refused(project, name):
    data = TABLE % f", encoding: «bad-value: windows-125»{name}"
    assert_faults(project, {"data.yaml": data, "gear.csv": "name,note\nx,y"})


def test_a_file_that_does_not_fit_its_encoding_is_refused(project):
    sheet = "name,note\nx,«unreadable-file: not GBK»\udcff"
    assert_faults(project, {"data.yaml": TABLE % ", encoding: gbk", "gear.csv": sheet})


@pytest.mark.parametrize("saved_as", ["cp1251", "utf-8-sig"])
def test_a_link_is_repaired_in_the_encoding_of_its_sheet(project, saved_as):
    project.write({"rest.md": "# Отдых", "gear.csv": "name;note\r\nМеч;[Отдых]()".encode(saved_as)})
    project.data(TABLE % ", encoding: windows-1251").run("links", "--fix")
    content = (project.root / "rules_src/demo/gear.csv").read_bytes()
    assert content == "name;note\r\nМеч;[[rest|Отдых]]".encode(saved_as)


def test_utf_16_without_its_mark_is_reported(project):
    project.write({"gear.csv": "name,note\nx,Меч\n".encode("utf-16-le")}).data(TABLE % "")
    assert "utf-16-le" in "".join(map(str, project.diagnostics()))
