"""An index that is patched page by page lists what a count of its entries' words does."""

import json
from itertools import accumulate
from random import Random

from rulepress.site.search import SearchEntry, SearchIndex

WORDS = ["axe", "bow", "club", "dart", "épée", "flail"]


def holders_in(files):
    chunks = (json.loads(text) for name, text in files.items() if name.startswith("words"))
    return {word: [*accumulate(packed[::2])] for chunk in chunks for word, _, packed in chunk}


def test_pages_that_grow_shrink_and_change():
    random, texts = Random(0), {page: [] for page in "abcd"}
    index = SearchIndex({page: [] for page in texts}, {})
    for _ in range(200):
        edited = {
            page: [random.sample(WORDS, 2) for _ in range(random.randrange(3))]
            for page in random.sample([*texts], 2)
        }
        texts |= edited
        index.update(
            {p: [SearchEntry.of(p, "", "", " ".join(each)) for each in edited[p]] for p in edited}
        )
        entries = [words for page in texts.values() for words in page]
        held = {w: [n for n, words in enumerate(entries) if w in words] for w in WORDS}
        assert holders_in(index.files()) == {w.replace("é", "e"): held[w] for w in WORDS if held[w]}
