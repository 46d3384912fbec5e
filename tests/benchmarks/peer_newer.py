"""More calculators as an icepool user would write them. They stand apart, so that the peer's start does not pay."""

from functools import cache

from icepool import Die, d3, d6, map
from peer_calculators import means, passes, wound_score


def _losses(damage, models, wounds=1, leadership=7):
    damage = damage.clip(None, models * wounds)
    casualties = damage // wounds
    tests = casualties.probability(">=", -(-models // 4)) - casualties.probability(models)
    flees = tests * (d6 + d6).probability(">", leadership)
    return {"damage": damage, "casualties": casualties, "panic_test": tests, "flees": flees}


def _shooting(shots, bs, strength, toughness, save):
    hit = passes(7 - bs).simplify()
    return shots @ hit, shots @ (hit * passes(wound_score(strength, toughness)) * (1 - passes(save))).simplify()


def missile_fire(shots, bs, strength, models, toughness, armour):
    hits, damage = _shooting(shots, bs, strength, toughness, armour + strength - 3)
    return means(hits=hits, **_losses(damage, models))


missile_fire_5th = missile_fire


def _bolt(bs, ranks, toughness, wounds):
    def from_rank(rank):
        if rank == min(ranks, 6):
            return 0
        lost = passes(wound_score(6 - rank, toughness) or 6) * d3.clip(None, wounds)
        return lost.map({wounds: wounds + from_rank(rank + 1)})

    return passes(7 - bs) * from_rank(0)


def bolt_thrower_8th(bs, ranks, files, toughness, wounds):
    return means(**_losses(_bolt(bs, ranks, toughness, wounds), ranks * files, wounds))


def together(shots, models):
    """Crossbows and a bolt thrower at Orcs."""
    return means(**_losses(_shooting(shots, 3, 4, 4, None)[1] + _bolt(3, 4, 4, 1), models))


def machine_fire_5th(shots, bs, strength):
    """At a Rock Lobber, which is a large target. A hit on a part that is gone passes to the other."""
    hit = passes(max(2, 6 - bs))
    machine, crew = ((hit * passes(wound_score(strength, toughness))).simplify() for toughness in (7, 4))

    def take(damage, dead):
        parts = [machine.map(lambda lost: (damage + lost, dead))] * 2 * (damage < 3)
        parts += [crew.map(lambda lost: (damage, dead + lost))] * (dead < 3)
        return Die(parts or [(damage, dead)])

    end = map(take, Die([(0, 0)]), repeat=shots)
    crippled = end.map(lambda damage, dead: 3 in (damage, dead))
    return means(hits=shots @ hit, damage=end.marginals[0], crew_lost=end.marginals[1], crippled=crippled)


def warmaster_round(own_stands, stands):
    """Orc Warriors charge Dwarf Warriors."""
    dealt = ((5 * own_stands) @ (passes(4) * (1 - passes(4))).simplify()).clip(None, 4 * stands)
    taken = ((3 * stands) @ (passes(4) * (1 - passes(6))).simplify()).clip(None, 3 * own_stands)

    def winner(dealt, taken):
        if dealt == 4 * stands or taken == 3 * own_stands:
            return (dealt == 4 * stands) - (taken == 3 * own_stands)
        return (dealt > taken) - (dealt < taken)

    won = map(winner, dealt, taken)
    fates = {name: won.probability(side) for name, side in (("wins", 1), ("draws", 0), ("loses", -1))}
    return means(**fates, margin=dealt - taken, stands_lost=dealt // 4, own_stands_lost=taken // 3)


def warmaster_breach(engines, turns):
    """Stone throwers at a gate."""
    hits = (3 * engines) @ passes(6)

    @cache
    def tested(marked):
        """Its destruction dice after a turn, or −1 if it falls."""
        return hits.map(lambda n: ((marked + n) @ d6 > 12).if_else(-1, marked + (n > 0)))

    def turn(held, marked):
        return (held, marked) if marked < 0 else tested(marked).map(lambda now: (held + (now >= 0), now))

    end = map(turn, Die([(0, 0)]), repeat=turns)
    return means(falls=end.marginals[1].probability(-1), turns_standing=end.marginals[0])


def gunfire(guns, bs, models, toughness, armour, leadership):
    """Bolters within half range."""
    hits, damage = _shooting(2 * guns, bs, 4, toughness, armour)
    lost = _losses(damage, models, leadership=leadership)
    return means(hits=hits, casualties=lost["casualties"], falls_back=lost["flees"])


def gunfire_at_vehicle(guns, bs):
    """Lascannons at a Rhino's front."""

    def effect(hit, penetration, damage):
        if not hit or penetration < 11:
            return "none"
        return "dent" if penetration == 11 or damage < 5 else {5: "weapon", 6: "drive"}.get(damage, "boom")

    def take(state, shot):
        hull, armed, stopped, exploded = state
        if shot == "boom" or exploded:
            return 0, False, True, True
        stops = shot == "drive" or (shot == "weapon" and not armed)
        lost = (shot != "none") + (stops and stopped)
        return max(0, hull - lost), armed and shot != "weapon", stopped or stops, False

    shot = map(effect, passes(7 - bs), d6 + 9, d6 + 1).simplify()
    end = map(take, Die([(3, True, False, False)]), shot, star=False, repeat=guns)
    hull, explodes = end.marginals[0], end.marginals[3].probability(True)
    return means(destroyed=hull.probability(0), explodes=explodes, hull_points_lost=3 - hull)
