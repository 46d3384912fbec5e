"""Rules written as dice, with no Python: `reading` checks the text, `working` finds the odds, and `rule` joins them."""

from roundshot.notation.faults import RuleError
from roundshot.notation.rule import Rule, read_rule

__all__ = ["Rule", "RuleError", "read_rule"]
