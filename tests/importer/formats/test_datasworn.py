"""Datasworn's oracles become roll tables, and its moves and assets entries."""

import json

BY = "https://creativecommons.org/licenses/by/4.0"


def oracle(id, *rows, dice="1d4"):
    return {"_id": id, "name": id.rpartition("/")[2].title(), "dice": dice, "rows": list(rows)}


def row(low, high, text, *rolls, **more):
    return {"roll": {"min": low, "max": high}, "text": text, "oracle_rolls": list(rolls), **more}


def package(id, *oracles, **sections):
    contents = {each["name"]: each for each in oracles}
    head = {"_id": id, "datasworn_version": "0.1.0", "title": id.title(), "license": BY}
    core = {"oracles": {"core": {"name": "Core", "contents": contents}}} if oracles else {}
    return json.dumps(head | {"authors": [{"name": "Ann"}]} | core | sections, indent=1)


DEED = oracle("o:fen/deed", row(1, 2, "Seek"), row(3, 4, "Hide"))


def test_nested_rolls(bring):
    omen = oracle(
        "o:fen/omen",
        row(1, 1, "You must [Deed](datasworn:o:fen/deed)", {"oracle": "o:fen/deed"}),
        row(2, 2, "Deeds", template={"text": "{{text>o:fen/deed}} and {{text:o:fen/deed}}"}),
        row(3, 3, "Crows"),
        row(4, 4, "Roll twice", {"oracle": None, "number_of_rolls": 2, "duplicates": "keep"}),
    )
    assert bring({"fen.json": package("fen", DEED, omen)}) == []
    assert bring.roll("omen().result", "1,3") == "You must Hide"
    assert bring.roll("omen().result", "2,1,4") == "Seek and Hide"
    assert bring.roll("omen().result", "4,3,3") == "Crows; Crows"


def test_entries_links_between_packages_and_credit(bring, project):
    source = {"title": "Cards", "authors": [{"name": "Bo"}], "license": "https://example.org/l"}
    wade = {"_id": "m:fen/wade", "name": "Wade", "roll_type": "action_roll", "_comment": "SECRET"}
    wade |= {"trigger": {"conditions": [{"roll_options": [{"using": "stat", "stat": "iron"}]}]}}
    wade |= {"text": "When you wade:\n\n{{table>o:fen/deed}}"}
    stilts = {"name": "Stilts", "_source": source}
    stilts |= {"abilities": [{"enabled": True, "text": "When you [Wade](id:m:fen/wade), add +1."}]}
    files = {
        "fen.json": package(
            "fen", DEED, moves={"a": {"name": "Travel", "contents": {"wade": wade}}}
        ),
        "kit.json": package("kit", assets={"b": {"name": "Gear", "contents": {"stilts": stilts}}}),
    }
    bring(files)
    assert bring.roll('[m.name for m in moves if "iron" in m.roll_with]') == ["Wade"]
    assert bring.roll('assets["Stilts"].category') == "Gear"
    assert bring.source("fen/moves/a/wade.md").endswith("When you wade:\n\n![[deed]]\n")
    assert "\n● When you [[fen/moves/a/wade|Wade]], add" in bring.source("kit/assets/b/stilts.md")
    assert all(each in bring.source("book.yaml") for each in ("Fen by Ann", "Cards by Bo", BY))
    assert "Cards by Bo, <https://example.org/l>: Gear" in bring.source("kit/index.md")
    assert not any("SECRET" in bring.source(name) for name in bring.names())
    assert project.diagnostics() == []


def test_faults_of_the_original_are_warnings(bring):
    gap = oracle("o:fen/gap", row(1, 3, "[Far](datasworn:o:other/far)"))
    egg = oracle("o:fen/egg", row(1, 4, "[Hen](id:o:fen/hen)", {"oracle": "o:fen/hen"}))
    hen = oracle("o:fen/hen", row(1, 4, "[Egg](id:o:fen/egg)", {"oracle": "o:fen/egg"}))
    told = " ".join(each[2] for each in bring({"fen.json": package("fen", gap, egg, hen)}))
    assert all(each in told for each in ("`Gap` do not cover", "`o:other/far`", "further roll"))
    assert "| 1-3 | Far |" in bring.source("oracles/core/index.md")
