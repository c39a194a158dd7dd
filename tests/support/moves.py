"""A book with a move, and random moves whose results are known by arithmetic."""

from dataclasses import dataclass
from itertools import product
from random import Random

REFUSAL = 'Push or "bargain"; not <both>.'
DEFY = f"""
rules:
  defy:
    inputs:
      stat: -1..3
      push: {{type: bool, default: false}}
      bargain: {{type: bool, default: false}}
    requires:
      - {{that: not (push and bargain), text: '{REFUSAL}'}}
    by: 2d6 + stat
    options: [You are *quick*, You are quiet, You are unhurt]
    outcomes:
      doom: {{when: push and total < 3, text: It all goes wrong.}}
      strong: {{range: 10+, choose: 2}}
      weak: {{range: 7-9, choose: 1}}
      miss: {{range: 6 or less, text: Brace yourself.}}
"""


@dataclass(frozen=True)
class RandomMove:
    sides: int
    cut: int
    width: int
    lucky: int
    banned: int
    order: tuple[int, ...]

    @classmethod
    def of(cls, seed):
        random = Random(seed)
        numbers = (random.randint(*ends) for ends in [(3, 5), (3, 4), (0, 2), (0, 9), (-1, 2)])
        return cls(*numbers, tuple(random.sample(range(3), 3)))

    def yaml(self, id):
        top = self.cut + self.width
        ranges = [f"low: {{range: {self.cut - 1}-}}", f"mid: {{range: {self.cut}-{top}}}"]
        ranges.append(f"high: {{range: {top + 1}+}}")
        outcomes = ", ".join(ranges[at] for at in self.order)
        return f"""
  {id}:
    facts: {{banned: {self.banned}}}
    inputs: {{stat: -1..2}}
    requires: [{{that: stat != banned, text: Not {self.banned}.}}]
    let: {{twice: total + total}}
    by: 2d{self.sides} + stat
    gives: {{twice: twice}}
    outcomes: {{lucky: {{when: total == {self.lucky}}}, {outcomes}}}
"""

    def throws(self):
        return list(product(range(1, self.sides + 1), repeat=2))

    def result(self, stat, faces):
        """The outcome and its field, or the words of the refusal."""
        total = sum(faces) + stat
        band = "low" if total < self.cut else "high" if total > self.cut + self.width else "mid"
        outcome = "lucky" if total == self.lucky else band
        return f"Not {self.banned}." if stat == self.banned else [outcome, 2 * total]
