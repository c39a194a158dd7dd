"""How the texts that formulas put together are translated, in Python and in JavaScript alike."""

import json
import shutil
import subprocess
from importlib.resources import files

import pytest

from rulepress.model.lexicon import Lexicon, Sentence
from support.translating import translate, translated_book

WORDS = {"Rope": "Seil", "old lamp": "alte Lampe", "and": "und", "Black": "Schwarz", "wood": "Wald"}
WORDS |= {"Hammer": "Hammer", "Blackrope": "Blackrope"}
SENTENCE = Sentence(("", " lies by the ", "."), ("Bei ", 1, " liegt ", 0, "."))
SHOWN = {
    "Rope": "Seil",
    "ROPE": "SEIL",
    "Old lamp": "Alte Lampe",
    "Rope, old lamp and Hammer": "Seil, alte Lampe und Hammer",
    "2d6 Rope (3)": "2d6 Seil (3)",
    "Rope lies by the old lamp.": "Bei alte Lampe liegt Seil.",
    "Blackwood": "Schwarzwald",
    "Blackrope": "Blackrope",
    "Rope and something typed": "Rope and something typed",
    "": "",
}


@pytest.mark.parametrize(("text", "shown"), SHOWN.items())
def test_python_translates_what_is_made_of_known_texts(text, shown):
    assert Lexicon("en", WORDS, (SENTENCE,)).text(text) == shown


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_javascript_does_the_same():
    source = files("rulepress_theme").joinpath("assets/play/lexicon.js").read_text("utf-8")
    known = {"words": [*WORDS.items()], "sentences": [[SENTENCE.original, SENTENCE.translated]]}
    source += f"learn({json.dumps(known)});"
    source += f"console.log(JSON.stringify({json.dumps([*SHOWN])}.map(translated)));"
    node = ["node", "--input-type=module"]
    printed = subprocess.run(node, input=source.encode(), capture_output=True, check=True).stdout
    assert json.loads(printed) == [*SHOWN.values()]


def test_the_words_of_records_are_in_the_books_order_on_every_run(project):
    """A release stores that order, so a changing one would make an unchanged draft look new."""
    names = [f"Blow {letter}" for letter in "abcdefgh"]
    project.data(f"""
        records: {{attack: {{fields: {{name: text}}}}}}
        tables:
          foes:
            columns: {{name: text, attacks: list of attack}}
            rows: [[Ogre, [{", ".join(f"[{name}]" for name in names)}]]]
        """)
    words = translated_book(translate(project, {"Ogre": "Oger"})).lexicon.words
    assert [each for each in words if each.startswith("Blow")] == names
