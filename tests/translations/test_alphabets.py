"""Glossaries and indexes follow each language's alphabet, as ICU in Node.js knows it."""

import json
import shutil
import subprocess

import pytest

from rulepress.model.alphabets import initial_of, sort_key

WORDS = {
    "de": "Zorn Äxte Azur Straße Strand Strauch Öl Ork",
    "sv": "Älg Åska Zon Öde Alv Éter Elva",
    "da": "Æble Ånd Øje Zone Alf",
    "es": "Ñu Nube Oso Árbol Azor",
    "pl": "Łuk Lutnia Miecz Żaba Źdźbło Zwój Ćma Cyna",
    "cs": "Čáp Cval Řeka Rys Šíp Sýr Žába Zvon",
    "hu": "Őz Öv Ostor Ügy Úr Ökör",
    "tr": "Işık İnci Hız Çakal Cüce Şahin Süs",
    "uk": "Їжак Іскра Йод Зброя Кінь Ґрунт Гуси Єнот Ельф",
    "ru": "Йети Ива Ищейка Ёж Ель Жук",
}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_order_is_that_of_icu():
    program = f"""console.log(JSON.stringify(Object.entries({json.dumps(WORDS)}).map(
        ([code, words]) => words.split(" ").sort(new Intl.Collator(code).compare))))"""
    printed = subprocess.run(["node", "-e", program], capture_output=True, check=True).stdout
    ours = [sorted(WORDS[c].split(), key=lambda word, c=c: sort_key(word, c)) for c in WORDS]
    assert ours == json.loads(printed)


def test_a_letter_heads_its_own_group_only_where_the_alphabet_has_it():
    assert [initial_of("Älg", each) for each in ("sv", "de-AT")] == ["Ä", "A"]
    assert [initial_of(each, "tr") for each in ("Işık", "inci", "")] == ["I", "İ", ""]
