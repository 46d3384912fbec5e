"""The 8th edition's throwers, Look Out Sir!, the Chaos Dwarfs' artillery, and shots at a model in several parts."""

from fractions import Fraction
from math import hypot

from icepool import Die, d3, d6

from oracles.fantasy import ARTILLERY, COVER, FIRES, INCH, MISFIRE, harm, hits_on, unsaved
from oracles.rolls import NOTHING, TWO_D6, at_most, chance, fails, leadership_fails
from oracles.templates import catapult_hits, row, scattered


def blow(given, strength, armour_modifier, wounds, eighth=True):
    """The Wounds that one hit takes from one model."""
    return (unsaved(given, strength, armour_modifier, eighth) * at_most(wounds, given["wounds"])).simplify()


def losses(given, damage, models):
    expected = harm(given, damage, models)
    tests = chance(expected["casualties"], lambda dead: models / 4 <= dead < models)
    return expected | {"panic_test": tests, "flees": tests * leadership_fails(given["leadership"])}


def gaps_to(count, millimetres):
    """Gives how far a point is from each base of a row, along that row."""
    size = float(Fraction(millimetres) / INCH)
    centres = row(count, size)
    return lambda point: [gap if (gap := abs(centre - point) - size / 2) > 0 else 0 for centre in centres]


def stone_thrower(given, hole=9, edge=3, saves=True, template=3, destroyed=1):
    across, along = gaps_to(given["files"], given["base_width"]), gaps_to(given["ranks"], given["base_depth"])
    radius = template / 2

    def under(x, y):
        ranks = along(y)
        gaps = [hypot(dx, dy) for dx in across(x) if dx <= radius for dy in ranks]
        direct = int(0 in gaps)
        return direct, sum(gap <= radius for gap in gaps) - direct

    landed = Die([scattered(Die(ARTILLERY), under), (0, 0)], times=[5, 1])
    crushed = blow(given, hole, min(0, 3 - hole) if saves else None, d6)
    grazed = blow(given, edge, min(0, 3 - edge) if saves else None, Die([1]))
    damage = landed.map(lambda direct, others: direct @ crushed + others @ grazed, star=True)
    return losses(given, damage, given["files"] * given["ranks"]) | {
        "hit": chance(landed, any),
        "direct_hit": chance(landed, lambda each: each[0]),
        "misfire": MISFIRE,
        "destroyed": MISFIRE * Fraction(destroyed, 6),
    }


def stone_thrower_game(turns, crew, destroyed=1, disabled=3):
    """Play forwards, turn by turn. A state is the crew left, whether this turn is lost, and the shots so far."""

    def turn(crew, resting, shots):
        if not crew or resting:
            return crew, False, shots
        chart = [(0, False) if roll <= destroyed else (crew - (roll <= disabled), roll <= disabled) for roll in d6]
        return Die([(crew, False, shots + 1), Die([(*result, shots) for result in chart])], times=[5, 1])

    game = Die([(crew, False, 0)]).map(turn, star=True, repeat=turns)
    return {"destroyed": chance(game, lambda state: not state[0]), "shots": game.marginals[2]}


def bolt_thrower(given, strength=6, wounds=d3, reach=48):
    hit = hits_on(given["bs"], COVER[given["cover"]] - (given["distance"] > reach / 2) + given["modifier"])
    deep = given["files"] if given["flank"] else given["ranks"]

    def onwards(rank):
        if rank == deep or strength == rank:
            return NOTHING
        first = blow(given, strength - rank, None, wounds)
        behind = onwards(rank + 1)
        return first.map(lambda lost: lost + behind if lost == given["wounds"] else lost)

    return {"hit": chance(hit)} | losses(given, hit * onwards(0), given["files"] * given["ranks"])


SHOTS = {"cannonball": (10, -7, d6), "stone": (9, -6, d6), "stone-edge": (3, 0, Die([1])), "bolt": (6, None, d3)}
SHOTS |= {"bow": (3, 0, Die([1])), "crossbow": (4, -1, Die([1])), "handgun": (4, -2, Die([1]))}


def look_out_sir(given, in_unit=2, near_unit=4):
    struck = fails({"in-unit": in_unit, "near-unit": near_unit, "alone": None}[given["position"]])
    if given["position"] == "in-unit" and given["shot"] not in ("cannonball", "stone", "stone-edge"):
        struck = NOTHING
    damage = at_most(given["hits"] @ (struck * blow(given, *SHOTS[given["shot"]])), given["wounds"])
    return {
        "hit": chance(given["hits"] @ struck),
        "damage": damage,
        "slain": chance(damage, lambda lost: lost == given["wounds"]),
    }


def shell(given, strength, armour_modifier, destroyed=2):
    hits = catapult_hits(given | {"load": "normal"})
    damage = hits @ blow(given, strength, armour_modifier, d3, eighth=False)
    risks = {"misfire": MISFIRE, "destroyed": MISFIRE * Fraction(destroyed, 6)}
    return {"hit": chance(hits)} | risks | losses(given, damage, given["files"] * given["ranks"])


def shaken(given, reach=TWO_D6):
    across, along = gaps_to(given["files"], given["base_width"]), gaps_to(given["ranks"], given["base_depth"])

    def nearest(x, y):
        gap = hypot(min(across(x)), min(along(y)))
        return -int(-gap // 1)

    return chance(FIRES) * chance(scattered(Die(ARTILLERY), nearest) <= reach)


def machine_fire(given, volleys, wasted=False):
    """Shot by shot. A state is the Wounds that the body, the crew and the creatures have lost."""
    full = (given["wounds"], given["crew"], given["creatures"] * given["chariot"])
    chart = [1, 2, 2, 0, 0, 0] if given["chariot"] else [0, 0, 0, 0, 1, 1]
    parts = [{"toughness": given["toughness"], "armour": None}]
    parts += [
        {"toughness": given[f"{who}_toughness"], "armour": given[f"{who}_armour"]} for who in ("crew", "creature")
    ]
    lost = Die([(0, 0, 0)])
    for volley in volleys:
        hit = hits_on(volley["bs"], 1 + COVER[volley["cover"]] - volley["long_range"])
        modifier = min(0, 3 - volley["strength"]) - volley["armour_piercing"]
        wounds = [hit * unsaved(part | {"ward": None}, volley["strength"], modifier) for part in parts]

        def shot(state, wounds=wounds):
            def strike(part):
                return wounds[part].map(
                    lambda wound: tuple(min(full[at], state[at] + wound * (at == part)) for at in range(3))
                )

            faces = [part for part in chart if (full[part] if wasted else state[part] < full[part])]
            return Die([strike(part) for part in faces] or [state])

        for _ in range(volley["shots"]):
            lost = lost.map(shot, star=False).simplify()
    return {
        "crippled": chance(lost, lambda state: any(0 < most == each for most, each in zip(full, state, strict=True))),
        "wrecked": chance(lost, lambda state: state[0] == full[0]),
        **{name: lost.marginals[at] for at, name in enumerate(("damage", "crew_lost", "creatures_lost"))},
    }
