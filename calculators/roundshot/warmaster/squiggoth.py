"""The Squiggoth, and the Wyvern Rider that is worn down in the same way."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from roundshot.answers.aids import chart
from roundshot.answers.report import Chance, Count, Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.dice.hand import Hand
from roundshot.inputs.fields import MOST_TURNS, Score, Whole, YesNo
from roundshot.inputs.presets import CUSTOM, Picker, Preset
from roundshot.rules import Unit
from roundshot.warmaster.combat import FOUGHT, Charging, blows, fought
from roundshot.warmaster.core import (
    ARMOUR_PENALTY,
    ATTACK_DICE,
    Attack,
    CombatPosition,
    armour_save,
    artillery_save,
    counts_as,
    to_hit,
)
from roundshot.warmaster.orders import Orders, OrdersGiven, Penalty
from roundshot.warmaster.settings import (
    HURT_BY,
    SQUIGGOTH,
    SQUIGGOTH_ARMOUR,
    WYVERN_ARMOUR,
    WYVERN_HITS,
    WYVERN_HURT_BY,
)
from roundshot.warmaster.units import UNITS, WARMASTER, as_it_stands, halved, size_follows_troop_type, unit_fields
from roundshot.words import average, counted, percent


@calculator("squiggoth-orders", "How far will the Squiggoth go, and will it run amuk?", edition=WARMASTER)
def squiggoth_orders(*, orders: Orders = 2, penalty: Penalty = 0) -> Report:
    given, pace = OrdersGiven(SQUIGGOTH.command, penalty, orders, same_unit=True), SQUIGGOTH.move
    move = given.passed.map(lambda count: pace * count)
    amuk = 1 - given.passed.exactly(orders)

    def play(hand: Hand) -> dict[str, int]:
        count, _ = given.play(hand)
        return {"move": pace * count, "amuk": count < orders}

    return Report(
        f"It runs amuk in {percent(amuk)} of tries, and moves {average(move.mean())} cm under orders on average.",
        {"move": Count("Distance moved", move, " cm"), "amuk": Chance("Runs amuk", amuk)},
        [*given.steps, f"Each order passed moves it {pace} cm. The first failure sends it amuk."],
        ["The Amuk chart is lost, so any move that it causes is not counted."],
        roll=given.line,
        play=play,
    )


@calculator(
    "squiggoth-attack",
    "How many hits will the Squiggoth and its crew score?",
    edition=WARMASTER,
    attack="Squiggoth",
    show=["target", "position", "charging", "badly_hurt", "archers_shot"],
)
def squiggoth_attack(
    *,
    target: Annotated[Unit, unit_fields(*FOUGHT)] = UNITS["dwarf-warriors"],
    position: CombatPosition = "open",
    charging: Charging = True,
    badly_hurt: Annotated[bool, YesNo("Badly hurt", "Halves the attacks of beast and crew.")] = False,
    archers_shot: Annotated[bool, YesNo("Archers shot this turn", "Then the crew does not fight.")] = False,
) -> Report:
    figures = {
        "combat_attacks": SQUIGGOTH.beast_attacks,
        "combat_penalty": SQUIGGOTH.penalty,
        "crew_attacks": 0 if archers_shot else SQUIGGOTH.crew_attacks,
        "already_hurt": badly_hurt,
    }
    squiggoth = as_it_stands(Unit("Squiggoth", figures, special_rules=["terror", "heavy_charge"]))
    target, (position, notes) = as_it_stands(target), counts_as(position, target)
    report = fought(blows(squiggoth, 1, target, position, charging), target, notes, [])
    return replace(report, labels={"already_hurt": "Target already badly hurt"})


squiggoth_attack.settles(size_follows_troop_type)


class _Beasts(Picker):
    """Each beast has rules of its own, so there is no custom one."""

    def __init__(self, *beasts: Preset) -> None:
        super().__init__("Beast", beasts, "Which one is attacked.")
        self.options = {each.id: each.name for each in beasts}
        del self._by_slug[CUSTOM.id]


BEASTS = _Beasts(
    Preset("squiggoth", "Squiggoth", "Squiggoths", {}, {"armour": SQUIGGOTH_ARMOUR}),
    Preset("wyvern", "Wyvern Rider", "Wyvern Riders", {}, {"armour": WYVERN_ARMOUR}),
)


@calculator(
    "squiggoth-damage",
    "Can I badly hurt or kill the Squiggoth, or a Wyvern Rider?",
    edition=WARMASTER,
    show=["attacks", "phases", "armour", "ignores_armour", "already_hurt"],
)
def squiggoth_damage(
    *,
    attacks: Annotated[int, ATTACK_DICE.labelled("Attack dice", "All the dice rolled at it in one phase.")] = 12,
    phases: Annotated[int, Whole("Phases", 1, MOST_TURNS, "Each has the same attack dice.")] = 3,
    armour: Annotated[Any, Score("Beast's armour", 3, help="Its own figure is lost.")] = SQUIGGOTH_ARMOUR,
    ignores_armour: Annotated[
        bool, YesNo("Ignores armour", "Against such artillery the Squiggoth keeps a save; a Wyvern does not.")
    ] = False,
    already_hurt: Annotated[bool, YesNo("Already badly hurt", "It starts with half its Hits.")] = False,
    armour_penalty: Annotated[int, ARMOUR_PENALTY] = 0,
    beast: Annotated[Preset, BEASTS] = BEASTS.presets["squiggoth"],
    wyvern_hits: Annotated[Any, Whole("Wyvern's Hits", 5, 10, "Its own figure is lost.")] = WYVERN_HITS,
) -> Report:
    squiggoth = beast.id == "squiggoth"
    full = SQUIGGOTH.hits if squiggoth else wyvern_hits
    half, hurt_by = halved(full), 0 if already_hurt else min(full, _threshold(squiggoth, full))
    if ignores_armour:
        save = artillery_save(SQUIGGOTH.artillery_save if squiggoth else None)
    else:
        save = armour_save(armour, armour_penalty)
    attack = Attack(attacks, to_hit("open"), save)
    hits = attack.hits

    shrugs_off, lives, lives_if_hurt = hits.at_most(hurt_by - 1), hits.at_most(full - 1), hits.at_most(half - 1)
    unhurt, hurt = Fraction(not already_hurt), Fraction(already_hurt)
    for _ in range(phases):
        unhurt, hurt = unhurt * shrugs_off, unhurt * (lives - shrugs_off) + hurt * lives_if_hurt
    slain = 1 - unhurt - hurt

    def play(hand: Hand) -> dict[str, int]:
        is_hurt, is_slain, taken = already_hurt, False, list[int]()
        while len(taken) < phases and not is_slain:
            taken.append(attack.play(hand))
            is_slain = taken[-1] >= (half if is_hurt else full)
            is_hurt = not is_slain and (is_hurt or taken[-1] >= hurt_by)
            state = "slain" if is_slain else "badly hurt" if is_hurt else "unhurt"
            hand.show(f"Phase {len(taken)}", outcome=f"{counted(taken[-1], 'unsaved hit')}: it is {state}")
        return {"slain": is_slain, "badly_hurt": is_hurt, "hits": taken[0]}

    alive = "" if already_hurt else f", and alive but badly hurt in {percent(hurt)}"
    at_first = f"{full} hits in one phase slay it. Short of that, {hurt_by} or more leave it badly hurt."
    return Report(
        f"After {counted(phases, 'phase')} it is dead in {percent(slain)} of tries{alive}.",
        {
            "slain": Chance("Slain", slain),
            "badly_hurt": Chance("Alive but badly hurt", hurt),
            "hits": Count("Unsaved hits a phase", hits),
        },
        [
            attack.hit.step,
            attack.save.step,
            *([] if already_hurt else [at_first]),
            f"Once it is badly hurt, it is slain by {counted(half, 'hit')} in one phase. Fewer lapse.",
        ],
        unused=[*(["wyvern_hits"] if squiggoth else []), *(["armour", "armour_penalty"] if ignores_armour else [])],
        roll=attack.line + (", in each phase" if phases > 1 else ""),
        play=play,
    )


def _threshold(squiggoth: bool, hits: int) -> int:
    if squiggoth:
        return int(SQUIGGOTH.hurt_by)
    return halved(hits) if WYVERN_HURT_BY.value == "half" else int(HURT_BY.dragon)


@chart("squiggoth-profile")
def profile_chart() -> Table:
    figures = {
        "Hits": SQUIGGOTH.hits,
        "Beast's attacks": SQUIGGOTH.beast_attacks,
        "Crew's attacks": SQUIGGOTH.crew_attacks,
        "Bolt throwers": SQUIGGOTH.bolts,
        "Archers' shots": SQUIGGOTH.archers,
    }
    rows = [[name, str(figure), str(halved(figure))] for name, figure in figures.items()]
    return Table("The Squiggoth", ["Figure", "Unhurt", "Badly hurt"], [["Move", *[f"{SQUIGGOTH.move} cm"] * 2], *rows])
