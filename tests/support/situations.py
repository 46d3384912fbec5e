"""Seeded inputs for any calculator: its defaults, with a few fields changed."""

import random

from roundshot.inputs.fields import Numeric


def situations(calculator, count):
    picker = random.Random(calculator.id)
    for _ in range(count):
        given = {}
        for name, field in picker.sample(list(calculator.fields.items()), min(4, len(calculator.fields))):
            if isinstance(field, Numeric):
                given[name] = min(field.high, field.low + picker.choice([0, 0, 1, 1, 2, 3, 5, 9, 19]))
            elif field.options or field.control == "tick":
                given[name] = picker.choice(list(field.options) or ["yes", "no"])
        yield given
