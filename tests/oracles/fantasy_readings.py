"""Fantasy shooting once more, with each point on which players may differ left open."""

from icepool import Die, d3, d4, d6

from oracles.rolls import ALWAYS, NOTHING, TWO_D6, at_most, chance, fails, passes, wounds_on

AMOUNTS = {"1": ALWAYS, "2": Die([2]), "3": Die([3]), "D3": d3, "D4": d4, "D6": d6}
AMOUNTS |= {"D3+1": d3 + 1, "D6+1": d6 + 1, "2D6": 2 @ d6}


def with_reroll(score, reroll):
    """One D6 that needs `score`, and after a failure may be rolled again: `none`, `ones` or `all`."""
    again = {"none": [], "ones": [1], "all": range(1, 7)}[reroll]
    return d6.map(lambda roll: 1 if roll >= score else passes(score) if roll in again else 0)


def hits_on(needed, rules, reroll="none"):
    if needed <= 6:
        return with_reroll(max(needed, 1 if rules.get("one-misses") == "no" else 2), reroll)
    match rules.get("fantasy-to-hit"):
        case "six-hits":
            return with_reroll(6, reroll)
        case "no-hit":
            return NOTHING
    second = "none" if rules.get("long-shot-reroll") == "first" else reroll
    return with_reroll(6, reroll) * with_reroll(needed - 3, second) if needed <= 9 else NOTHING


def blow(target, rules, strength, armour=None, wounds="1", eighth=False, reroll="none"):
    """The Wounds that one hit takes. `armour` is a modifier, `by-strength`, or None or `no-save`."""
    plain = chance(wounds_on(strength, target["toughness"], eighth and rules.get("six-wounds") != "no"))
    through = with_reroll(7 - 6 * plain, reroll)
    if armour not in (None, "no-save") and target["armour"]:
        modifier = min(0, 3 - strength) if armour == "by-strength" else int(armour)
        through *= fails(max(target["armour"] - modifier, 2 if eighth else 1))
    ward = fails(target["ward"])
    caused = AMOUNTS[wounds] @ ward if rules.get("ward-order") == "per-wound" else ward * AMOUNTS[wounds]
    return (through * at_most(caused, target["wounds"])).simplify()


def losses(target, damage, models, rules=None):
    damage = at_most(damage, models * target["wounds"])
    slain, share = damage // target["wounds"], int((rules or {}).get("panic-losses", 25))
    tests = chance(slain, lambda dead: 100 * dead >= share * models and dead < models)
    flees = tests * chance(TWO_D6, lambda roll: roll > target["leadership"])
    return {"damage": damage, "casualties": slain, "panic_test": tests, "flees": flees}


def missile_damage(given, rules, eighth):
    """The hits, and the Wounds before any cap on what the unit has."""
    applies = {"soft-cover": given["cover"] == "soft", "hard-cover": given["cover"] == "hard", "moving": given["moved"]}
    applies |= {
        name.replace("_", "-"): given.get(name)
        for name in ("long_range", "stand_and_shoot", "large_target", "lone_character")
    }
    usual = {"hard-cover": -2, "large-target": 1}
    modifier = sum(int(rules.get(f"to-hit-{name}", usual.get(name, -1))) for name in applies if applies[name])
    hit = hits_on(7 - given["bs"] - modifier - given["modifier"], rules, given["reroll_hits"]).simplify()
    armour = min(0, 3 - given["strength"]) - given["armour_piercing"]
    each = blow(given, rules, given["strength"], armour, eighth=eighth, reroll=given["reroll_wounds"])
    return given["shots"] @ hit, given["shots"] @ (hit * each).simplify()


def missile_fire(given, rules, eighth):
    hits, damage = missile_damage(given, rules, eighth)
    return {"hits": hits} | losses(given, damage, given["models"], rules)


def misfire_chart(destroyed, jammed, modifier=0):
    rolls = d6.map(lambda roll: min(6, max(1, roll + modifier)))
    return rolls.map(lambda roll: "destroyed" if roll <= destroyed else "jammed" if roll <= jammed else "delayed")


def over_a_game(chart, turns):
    """Played forwards: each state is the shots fired, the turns still to sit out, and whether the gun is lost."""

    def turn(shots, waiting, lost):
        if lost or waiting:
            return shots, 0, lost
        misfired = chart.map(lambda result: (shots, int(result == "jammed"), result == "destroyed"))
        return Die([(shots + 1, 0, False), misfired], times=[5, 1])

    played = Die([(0, 0, False)]).map(turn, star=True, repeat=turns)
    return {"shots": played.marginals[0], "destroyed": chance(played.marginals[2])}
