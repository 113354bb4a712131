"""Lays out a small chart for `config/chart.html`.

Positions are percentages, so that the SVG stretches to any width while its text does not.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Any

from babel.dates import format_skeleton
from django.utils import translation

Value = Decimal | float | None
MOST_DATES = 4


@dataclass(frozen=True)
class Point:
    label: str
    # Empty where there was nothing to measure.
    text: str
    x: float
    y: float
    width: float
    is_dated: bool

    @property
    def left(self) -> float:
        return round(self.x - self.width / 2, 2)

    @property
    def height(self) -> float:
        return round(100 - self.y, 2)


@dataclass(frozen=True)
class Chart:
    title: str
    # The whole period's figure, and what it means.
    figure: str
    note: str
    values: Mapping[date, Value]
    # Puts a value in words.
    say: Callable[[Any], str]
    # Amounts are columns. A rate or a median is a line, on which zero differs from nothing.
    is_columns: bool = False
    tone: str = ""
    # The top of the scale. Without it, the next round number of `unit`s.
    most: float | None = None
    unit: float = 1

    @property
    def is_empty(self) -> bool:
        if self.is_columns:
            return not any(self.values.values())
        return all(value is None for value in self.values.values())

    @property
    def top(self) -> float:
        highest = max(float(value or 0) for value in self.values.values())
        return self.most or round_up(highest / self.unit) * self.unit

    @property
    def scale(self) -> list[str]:
        return [self.say(Decimal(f"{self.top * part:.6g}")) for part in (1, 0.5, 0)]

    @property
    def points(self) -> list[Point]:
        count, top = len(self.values), self.top
        locale, dated = translation.to_locale(translation.get_language()), -(-count // MOST_DATES)
        return [
            Point(
                label=format_skeleton("MMMd", day, locale=locale),
                text="" if value is None else self.say(value),
                x=round((index + 0.5) * 100 / count, 2),
                y=round(100 - float(value or 0) * 100 / top, 2),
                width=round(70 / count, 2),
                is_dated=index % dated == dated // 2,
            )
            for index, (day, value) in enumerate(self.values.items())
        ]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(point for point in self.points if point.text))


def round_up(value: float) -> float:
    """The least round number that holds the value, and whose half is round too."""
    if value <= 0:
        return 1
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 3, 4, 6, 8, 10) if step * power >= value)
