"""A round of combat from both sides: who wins, and by how much."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, NamedTuple

from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import Die
from roundshot.dice.hand import Hand
from roundshot.errors import InputError
from roundshot.inputs.fields import MOST_DICE, Whole, YesNo, check_joint_limit
from roundshot.rules import Unit
from roundshot.warmaster.combat import Modifier, Netters, blows, no_attacks_notes
from roundshot.warmaster.core import MOST_DICE_TOGETHER, CombatPosition, counts_as
from roundshot.warmaster.units import (
    PROFILE,
    SIZE,
    TROOP_TYPES,
    UNITS,
    WARMASTER,
    as_it_stands,
    can_be_hurt,
    size_follows_troop_type,
    unit_fields,
)
from roundshot.words import average, counted, percent

FIGHTING = (
    *("combat_attacks", "hits_per_stand", "armour", "troop_type", "terror", "ignores_terror"),
    *("already_hurt", "combat_penalty", "crew_attacks"),
)
_LABELS = {
    flat + figure: f"{whose}: {(PROFILE | SIZE)[figure].label}"
    for flat, whose in (("own_", "Mine"), ("", "Theirs"))
    for figure in ("stands", *FIGHTING)
} | {"modifier": "My modifier"}
SUPPORT = "Infantry stands lined up behind or beside those that fight. Each adds 1 to the score."
IDLE = "Stands of the unit that touch no enemy, and so roll no dice."


class Side(NamedTuple):
    """One unit in the round, with the supporting stands that count, and the hits that it took on the way in."""

    unit: Unit
    support: int
    shot: int = 0

    @property
    def all_its_hits(self) -> int:
        return int(self.unit.stands * self.unit.hits_per_stand)

    def taking(self, hits: int) -> int:
        """Hits beyond what the unit has do not count."""
        return min(self.shot + hits, self.all_its_hits)

    def stands_lost(self, taken: int, beaten: bool) -> int:
        overrun = beaten and self.unit.troop_type == "artillery"
        return int(self.unit.stands if overrun else taken // self.unit.hits_per_stand)


@calculator(
    "warmaster-round",
    "Who wins this round of combat?",
    edition=WARMASTER,
    show=["unit", "target", "position", "charging", "own_support", "support"],
)
def warmaster_round(
    *,
    unit: Annotated[Unit, unit_fields(*FIGHTING, label="My unit", whose="own")] = UNITS["orc-warriors"],
    target: Annotated[Unit, unit_fields(*FIGHTING)] = UNITS["dwarf-warriors"],
    position: CombatPosition = "open",
    charging: Annotated[bool, YesNo("I charge", "If the enemy charges, pick theirs as My unit.")] = True,
    own_support: Annotated[int, Whole("My support", 0, MOST_DICE, SUPPORT)] = 0,
    support: Annotated[int, Whole("Their support", 0, MOST_DICE, SUPPORT)] = 0,
    shot_hits: Annotated[int, Whole("Hits as I charged", 0, MOST_DICE, "Unsaved hits from the enemy's shooting.")] = 0,
    own_idle: Annotated[int, Whole("My stands not fighting", 0, MOST_DICE, IDLE)] = 0,
    idle: Annotated[int, Whole("Their stands not fighting", 0, MOST_DICE, IDLE)] = 0,
    netters: Netters = False,
    modifier: Modifier = 0,
    their_modifier: Annotated[int, Whole("Their modifier", -5, 10, "The same, for the enemy's stands.")] = 0,
) -> Report:
    unit, target, (position, notes) = _fighter(unit), _fighter(target), counts_as(position, target)
    for name, side, count in (("own_idle", unit, own_idle), ("idle", target, idle)):
        if count >= side.stands:
            raise InputError(name, f"At least one stand must fight. Use 0 to {side.stands - 1}.")
    # Only infantry is supported, and no one is in an assault on a wall.
    supported = [side.troop_type == "infantry" and position != "fortified" for side in (unit, target)]
    we = Side(unit, own_support * supported[0], shot_hits * charging)
    they = Side(target, support * supported[1])
    shot_down = we.stands_lost(we.taking(0), beaten=False)
    if shot_down == unit.stands:
        raise InputError("shot_hits", f"That destroys the unit before it fights. Use 0 to {we.all_its_hits - 1}.")
    ours = blows(unit, unit.stands - max(own_idle, shot_down), target, position, charging, netters, modifier)
    theirs = blows(target, target.stands - idle, unit, "open", charging=False, modifier=their_modifier)
    check_joint_limit(
        "own_stands" if ours.dice > theirs.dice else "stands", ours.dice + theirs.dice, "dice", MOST_DICE_TOGETHER
    )

    def lead(dealt: int, taken: int) -> int:
        return dealt + we.support - taken - they.support

    def winner(dealt: int, taken: int) -> int:
        """1 if we win, −1 if they do, and 0 for a draw. A side that is wiped out cannot win."""
        if dealt == their_all or taken == our_all:
            return (dealt == their_all) - (taken == our_all)
        return ((ahead := lead(dealt, taken)) > 0) - (ahead < 0)

    our_all, their_all = we.all_its_hits, they.all_its_hits
    dealing, taking = ours.hits.map(they.taking), theirs.hits.map(we.taking)
    margins, their_hits, our_hits = Counter[tuple[int, int]](), Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for dealt, ways_to_deal in dealing.items():
        for taken, ways_to_take in taking.items():
            won, ways = winner(dealt, taken), ways_to_deal * ways_to_take
            margins[won, lead(dealt, taken)] += ways
            their_hits[won, dealt] += ways
            our_hits[won, taken] += ways
    wins, draws, loses = (_die(margins, lambda won, _: won).exactly(side) for side in (1, 0, -1))

    def play(hand: Hand) -> dict[str, int]:
        hand.show("Your attacks")
        dealt = they.taking(ours.play(hand))
        hand.show("Their attacks")
        taken = we.taking(theirs.play(hand))
        won = winner(dealt, taken)
        return {
            "wins": won > 0,
            "draws": not won,
            "loses": won < 0,
            "margin": lead(dealt, taken),
            "stands_lost": they.stands_lost(dealt, won > 0),
            "own_stands_lost": we.stands_lost(taken, won < 0),
        }

    return Report(
        f"You {_verdict(margins, 1, wins, ' of tries')}; they {_verdict(margins, -1, loses)}."
        if wins or loses
        else "Neither side can win.",
        {
            "wins": Chance("You win", wins),
            "draws": Chance("Draw", draws),
            "loses": Chance("They win", loses),
            "margin": Count("Your lead", _die(margins, lambda _, ahead: ahead)),
            "stands_lost": Count("Their stands lost", _die(their_hits, lambda won, n: they.stands_lost(n, won > 0))),
            "own_stands_lost": Count("Your stands lost", _die(our_hits, lambda won, n: we.stands_lost(n, won < 0))),
        },
        [
            f"You: {' '.join(ours.steps)}",
            f"They: {' '.join(theirs.steps)}",
            f"You score your unsaved hits{_extras(we.support, 0)}. They score theirs{_extras(they.support, we.shot)}.",
            "A side that is wiped out loses. Otherwise the lower score retreats by the difference, in cm.",
            *(["Artillery that loses is destroyed."] if "artillery" in (unit.troop_type, target.troop_type) else []),
        ],
        warnings=[*notes, *no_attacks_notes(unit, target)],
        unused=[
            # The headline has these two.
            *("wins", "loses"),
            *(name for name, counts in zip(("own_support", "support"), supported, strict=True) if not counts),
            *([] if charging else ["shot_hits"]),
            *([] if target.terror else ["own_ignores_terror"]),
            *([] if unit.terror else ["ignores_terror"]),
            *([] if can_be_hurt(unit) else ["own_already_hurt"]),
            *([] if can_be_hurt(target) else ["already_hurt"]),
        ],
        roll=f"You: {ours.line}. They: {theirs.line}",
        play=play,
        luck="margin",
        labels=_LABELS,
    )


def _fighter(unit: Unit) -> Unit:
    heavy_charge = TROOP_TYPES[unit.troop_type]["heavy_charge"]
    return as_it_stands(unit._replace(values={**unit.values, "heavy_charge": heavy_charge}))


def _die(ways: Counter[tuple[int, int]], read: Callable[[int, int], int]) -> Die:
    weights = Counter[int]()
    for outcome, weight in ways.items():
        weights[read(*outcome)] += weight
    return Die(weights)


def _verdict(margins: Counter[tuple[int, int]], side: int, chance: Fraction, of_tries: str = "") -> str:
    """The margin is averaged over the rounds that this side wins with the higher score."""
    if not chance:
        return "cannot win"
    ahead = {side * lead: ways for (won, lead), ways in margins.items() if won == side and side * lead > 0}
    return f"win in {percent(chance)}{of_tries}" + (f", by about {average(Die(ahead).mean())}" if ahead else "")


def _extras(support: int, shot: int) -> str:
    return f", +{support} for support" * bool(support) + f", +{counted(shot, 'hit')} from shooting" * bool(shot)


warmaster_round.settles(size_follows_troop_type)
