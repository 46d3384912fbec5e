"""A whole comparison at once, which the browser works out a slice at a time."""

from roundshot.calculating.comparison import Sweep, against_target


def sweep(calculator, values, name, result):
    whole = Sweep(calculator, values, name, result)
    list(whole.steps())
    return whole


def against_targets(calculator, values):
    name, picker = calculator.target_picker
    return [against_target(calculator, values, name, target) for target in picker.presets.values()]
