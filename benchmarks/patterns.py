"""Measures what ten patterns add to `check`: python benchmarks/patterns.py [FOLDER]

FOLDER holds Markdown in the style of the SRD 5.1, which is imported. Without one, a bestiary is
generated. Time is the processor's, and the median of several runs that take turns.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat

from rulepress.frontend.resolve.patterns.matching import PhraseFinder
from rulepress.language import types
from rulepress.model import Input, Pattern
from rulepress.model.labels import ENGLISH
from rulepress.util.files import write_files

ROUNDS = 21
# Every one has an `always`, since a pattern that only rolls costs `check` no search.
PATTERNS = """
patterns:
  average:
    match: "{printed} ({dice})"
    inputs: {printed: int, dice: dice}
    always: ["printed == floor(mean(dice))"]
  to_hit:
    match: "{bonus} to hit"
    inputs: {bonus: int}
    roll: d20 + bonus
    always: [bonus < 20]
  difficulty: {match: "DC {dc}", inputs: {dc: int}, always: [dc <= 30]}
  reach: {match: "reach {feet} ft.", inputs: {feet: int}, always: [feet % 5 == 0]}
  ranges: {match: "range {near}/{far} ft.", inputs: {near: int, far: int}, always: [near < far]}
  armor: {match: "Armor Class {ac}", inputs: {ac: int}, always: [ac <= 25]}
  challenge:
    match: "Challenge {rating} ({xp} XP)"
    inputs: {rating: number, xp: int}
    always: [xp >= 100 * rating]
  recharge:
    match: "Recharge {least}-6"
    inputs: {least: int}
    roll: d6 >= least
    always: [least < 6]
  damage: {match: "{kind} damage", inputs: {kind: text}, always: ['kind != "electric"']}
  price: {match: "{coins} gp", inputs: {coins: int}, always: [coins <= 100000]}
"""
# Texts that start a phrase again and again, and never finish it.
HARD_TEXTS = ("(", "1 (", "1 (1d6+1d6+1d6", "1,000,000 (1,000")


def bestiary() -> dict[str, str]:
    random = Random(0)

    def attack() -> str:
        count, sides, bonus = random.randint(1, 9), random.choice([4, 6, 8]), random.randint(1, 7)
        harm = f"{count * (sides + 1) // 2 + bonus} ({count}d{sides} + {bonus}) fire damage"
        lore = "It hunts by night in the old woods, and keeps well away from fire. " * 12
        return f"***Bite***. +{bonus} to hit, reach 5 ft. *Hit:* {harm}. {lore}\n\n"

    return {f"beast-{n}.md": f"# Beast {n}\n\n{attack()}{attack()}{attack()}" for n in range(1000)}


def seconds(project: Path, *arguments: str) -> float:
    command, quiet = [sys.executable, "-m", "rulepress", *arguments], subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=project, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`{' '.join(arguments)}` failed")
    return usage.ru_utime + usage.ru_stime


def checks(project: Path) -> tuple[float, float]:
    """Return the time of `check` with the patterns, and without them."""
    file, times = project / "rules_src/book/patterns.yaml", []
    for _ in range(ROUNDS):
        file.write_text(PATTERNS, "utf-8")
        with_patterns = seconds(project, "check")
        file.unlink()
        times.append((with_patterns, seconds(project, "check")))
    return median(each for each, _ in times), median(each for _, each in times)


def searches(unit: str) -> tuple[float, float]:
    """Return the time to search two million characters of this text, and a tenth as many."""
    inputs = Input("printed", "", types.INT), Input("dice", "", types.DICE)
    pattern = Pattern(id="average", title="", wordings=("{printed} ({dice})",), inputs=inputs)
    finder = PhraseFinder(pattern, ENGLISH, lambda _: ())
    texts = (unit * (length // len(unit)) for length in (2_000_000, 200_000))
    large, small = (
        min(repeat(partial(finder.find, t), timer=process_time, number=1, repeat=3)) for t in texts
    )
    return large, small


def main() -> None:
    def print_row(name: str, own: float, other: float) -> None:
        print(f"| {name} | {own:.3f} s / {other:.3f} s | {own / other:.2f} |", flush=True)

    print("| Measured | Figures | Ratio |\n|---|---|--:|")
    with TemporaryDirectory() as folder:
        project = Path(folder)
        if not sys.argv[1:]:
            write_files(project / "old", bestiary())
        source = Path(sys.argv[1]).resolve() if sys.argv[1:] else project / "old"
        seconds(project, "import", str(source), "--book", "book")
        print_row("`check` with ten patterns / with none", *checks(project))
    for unit in HARD_TEXTS:
        print_row(f"Searching `{unit}` repeated to 2 MB / to 0.2 MB", *searches(unit))


if __name__ == "__main__":
    main()
