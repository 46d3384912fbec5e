"""The Squiggoth, and the Wyvern Rider that is worn down in the same way."""

from typing import Annotated

from roundshot.answers.headlines import expect
from roundshot.answers.report import Chance, Count, Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import successes
from roundshot.inputs.fields import MOST_TURNS, Choice, Score, Whole, YesNo
from roundshot.rules import Unit
from roundshot.warmaster.assumptions import SQUIGGOTH_ARMOUR, WYVERN_HITS
from roundshot.warmaster.combat import Charging, charge_bonus
from roundshot.warmaster.core import ArmourPenalty, Attacks, CombatPosition, attack, hits_to_hurt, hurt_not_slain
from roundshot.warmaster.orders import Orders, Penalty, order_steps, orders_passed, scores_needed
from roundshot.warmaster.units import UNITS, WARMASTER, hill_warnings
from roundshot.words import average, counted, percent

WIERDGIT_COMMAND = 8
MOVE = 15
BEAST_ATTACKS = CREW_ATTACKS = 8
BEAST_PENALTY = 2
HITS = 8
SAVE_AGAINST_ARTILLERY = 5


@calculator("squiggoth-orders", "How far will the Squiggoth go, and will it run amuk?", edition=WARMASTER)
def squiggoth_orders(*, orders: Orders = 2, penalty: Penalty = 0) -> Report:
    scores = scores_needed(WIERDGIT_COMMAND, penalty, orders, same_unit=True)
    passed = orders_passed(scores)
    move = passed.map(lambda count: MOVE * count)
    amuk = 1 - passed.exactly(orders)
    return Report(
        f"It runs amuk in {percent(amuk)} of tries, and moves {average(move.mean())} cm under orders on average.",
        {"move": Count("Distance moved", move, " cm"), "amuk": Chance("Runs amuk", amuk)},
        [*order_steps(scores), f"Each order passed moves it {MOVE} cm. The first failure sends it amuk."],
        ["The Amuk chart is lost, so any move that it causes is not counted."],
    )


@calculator(
    "squiggoth-attack",
    "How many hits will the Squiggoth and its crew score?",
    edition=WARMASTER,
    show=["target", "position", "charging", "badly_hurt", "archers_shot"],
)
def squiggoth_attack(
    *,
    target: Annotated[Unit, WARMASTER.unit("armour")] = UNITS["dwarf-warriors"],
    position: CombatPosition = "open",
    charging: Charging = True,
    badly_hurt: Annotated[bool, YesNo("Badly hurt", "Halves the attacks of beast and crew.")] = False,
    archers_shot: Annotated[bool, YesNo("Archers shot this turn", "Then the crew does not fight.")] = False,
) -> Report:
    share = 2 if badly_hurt else 1
    bonus = charge_bonus(charging, position, monster=True)
    beast_dice = BEAST_ATTACKS // share + bonus
    crew_dice = 0 if archers_shot else CREW_ATTACKS // share
    beast, crew = attack(position, target.armour, BEAST_PENALTY), attack(position, target.armour)
    hits = successes(beast_dice, beast.chance) + successes(crew_dice, crew.chance)
    return Report(
        expect(hits, "unsaved hit", "unsaved hits", ""),
        {"hits": Count("Unsaved hits", hits)},
        [
            beast.steps[0],
            f"The beast rolls {beast_dice} dice{f', {bonus} of them for charging' if bonus else ''}. {beast.steps[1]}",
            f"The crew rolls {crew_dice} dice. {crew.steps[1]}"
            if crew_dice
            else "The crew shot, so it does not fight.",
        ],
        warnings=hill_warnings(target, position),
    )


@calculator(
    "squiggoth-damage",
    "Can I badly hurt or kill the Squiggoth, or a Wyvern Rider?",
    edition=WARMASTER,
    show=["attacks", "phases", "armour", "ignores_armour"],
)
def squiggoth_damage(
    *,
    attacks: Attacks = 12,
    phases: Annotated[int, Whole("Phases", 1, MOST_TURNS, "Each has the same attack dice.")] = 3,
    armour: Annotated[int | None, Score("Beast's armour", 3, help="Its own figure is lost.")] = 4,
    ignores_armour: Annotated[
        bool, YesNo("Ignores armour", "Against such artillery the Squiggoth still saves on 5+; a Wyvern does not.")
    ] = False,
    armour_penalty: ArmourPenalty = 0,
    beast: Annotated[
        str, Choice("Beast", {"squiggoth": "Squiggoth", "wyvern": "Wyvern Rider"}, "Which one is attacked.")
    ] = "squiggoth",
    wyvern_hits: Annotated[int, Whole("Wyvern's Hits", 5, 10, "Its own figure is lost.")] = 6,
) -> Report:
    squiggoth = beast == "squiggoth"
    full = HITS if squiggoth else wyvern_hits
    half = hits_to_hurt(full)
    if ignores_armour:
        blow = attack("open", SAVE_AGAINST_ARTILLERY if squiggoth else None)
    else:
        blow = attack("open", armour, armour_penalty)
    hits = successes(attacks, blow.chance)

    shrugs_off = hits.at_most(half - 1)
    unhurt = shrugs_off**phases
    # It is hurt in any one phase, and takes too few hits in each of the others.
    badly_hurt = phases * hurt_not_slain(hits, full) * shrugs_off ** (phases - 1)
    slain = 1 - unhurt - badly_hurt

    unused = [*(["wyvern_hits"] if squiggoth else []), *(["armour", "armour_penalty"] if ignores_armour else [])]
    return Report(
        f"After {counted(phases, 'phase')} it is dead in {percent(slain)} of tries, "
        f"and alive but badly hurt in {percent(badly_hurt)}.",
        {
            "slain": Chance("Slain", slain),
            "badly_hurt": Chance("Badly hurt", badly_hurt),
            "hits": Count("Unsaved hits a phase", hits),
        },
        [
            f"{counted(attacks, 'die', 'dice')} a phase.",
            *blow.steps,
            f"{full} hits in one phase slay it, {half} to {full - 1} leave it badly hurt, and fewer lapse.",
            f"Once it is badly hurt, {half} hits in one phase slay it.",
        ],
        [WYVERN_HITS] if not squiggoth else [] if ignores_armour else [SQUIGGOTH_ARMOUR],
        unused=unused,
    )
