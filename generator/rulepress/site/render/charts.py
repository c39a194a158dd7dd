"""A rule's chart as bars with places, widths and words."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, count, cycle

from ...model import Chart, Input, Rule, Value, ValueFormat
from ...model.display import percent, show
from ...model.labels import Labels

# Series whose meaning everyone knows keep their colour in every chart.
_COLOURS: dict[Value, str] = {
    "critical_success": "best",
    "success": "good",
    "failure": "bad",
    "critical_failure": "worst",
}
_RANKS = {"best": -2, "good": -1, "neither": 1, "bad": 1, "worst": 2}
_NEUTRAL_COLOURS = ("1", "2", "3", "7", "8", "4")  # those that are neither green nor red
_WIDTH_PER_CHARACTER = 2.4  # percent of the chart, on a phone


@dataclass(frozen=True)
class Segment:
    """One coloured part of a bar. Its `start` and `width` are percentages of the chart's width."""

    name: str
    label: str
    colour: str
    start: float
    width: float

    @property
    def middle(self) -> float:
        return round(self.start + self.width / 2, 2)

    @property
    def has_room(self) -> bool:
        return self.width >= len(self.label) * _WIDTH_PER_CHARACTER


@dataclass(frozen=True)
class Bar:
    label: str
    parts: list[Segment]


@dataclass(frozen=True)
class ChartView:
    rule: Rule
    chart: Chart
    labels: Labels

    @cached_property
    def over(self) -> Input:
        return next(each for each in self.rule.inputs if each.name == self.chart.over)

    @property
    def _format(self) -> ValueFormat:
        return ValueFormat.of_amounts(self.chart.denominations)

    @cached_property
    def margin(self) -> int:
        """Return the percentage of the width that the bars' labels take."""
        longest = max(len(self._show(value, self.over.format)) for value in self.chart.values)
        return min(50, 4 + round(longest * _WIDTH_PER_CHARACTER))

    @cached_property
    def legend(self) -> list[tuple[str, str]]:
        return [(self._name(self.chart.series[at]), self._colours[at]) for at in self._order]

    @cached_property
    def bars(self) -> list[Bar]:
        pairs = zip(self.chart.values, self.chart.bars, strict=True)
        segments_of = self._shares if self.chart.series else self._mean
        return [Bar(self._show(value, self.over.format), segments_of(bar)) for value, bar in pairs]

    @property
    def description(self) -> str:
        """Return every figure of the chart, for a reader who cannot see it."""
        return " ".join(
            f"{self.over.title} {bar.label}: {', '.join(f'{p.name} {p.label}' for p in bar.parts)}."
            for bar in self.bars
        )

    @cached_property
    def _colours(self) -> list[str]:
        known = list(map(_known_colour, self.chart.series))
        others = cycle(_NEUTRAL_COLOURS) if any(known) else map(str, count(1))
        return [colour or next(others) for colour in known]

    @cached_property
    def _order(self) -> list[int]:
        """Return the series' places: best to worst if all have a known rank, or else as written."""
        places = range(len(self._colours))
        if not all(colour in _RANKS for colour in self._colours):
            return list(places)
        return sorted(places, key=lambda at: _RANKS[self._colours[at]])

    def _name(self, value: Value) -> str:
        outcome = next((each for each in self.rule.outcomes if each.name == value), None)
        if outcome is None:
            return self._show(value, self._format)
        return self.labels.title(outcome.name, outcome.title)

    def _show(self, value: Value, format: ValueFormat) -> str:
        return show(value, format, self.labels)

    def _shares(self, bar: tuple[Fraction, ...]) -> list[Segment]:
        shares = [bar[at] for at in self._order]
        placed = zip(self.legend, shares, accumulate(shares, initial=Fraction(0)), strict=False)
        return [
            Segment(name, percent(share, self.labels), colour, *self._placed(start, share))
            for (name, colour), share, start in placed
            if share
        ]

    def _mean(self, bar: tuple[Fraction, ...]) -> list[Segment]:
        means = [Fraction(0), *(each[0] for each in self.chart.bars)]
        low, extent = min(means), max(means) - min(means) or 1
        place = self._placed((min(bar[0], Fraction(0)) - low) / extent, abs(bar[0]) / extent)
        label = self._show(bar[0], replace(self._format, style="rounded"))
        return [Segment(self.labels("average"), label, "1", *place)]

    def _placed(self, start: Fraction, length: Fraction) -> tuple[float, float]:
        room = 100 - self.margin
        return round(self.margin + float(start) * room, 2), round(float(length) * room, 2)


def _known_colour(series: Value) -> str | None:
    if isinstance(series, bool):
        return "good" if series else "neither"
    return _COLOURS.get(series)
