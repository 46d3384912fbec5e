"""The inputs that the benchmark times."""

# For each calculator that the peer has too: usual inputs, and what changes at ten times the size.
RACED = {
    "blunderbuss-volley": (
        {"targets": 20, "full_ranks": 3, "bs": 3, "toughness": 4, "wounds": 1, "armour": 4},
        {"targets": 200},
    ),
    "cannon-shot": (
        {"aim": 18, "distance": 24, "base_depth": 40, "ranks": 3, "toughness": 4, "wounds": 3},
        {"ranks": 30},
    ),
    "misfire": ({"turns": 3}, {"turns": 30}),
    "warmaster-combat": (
        {"attackers": 3, "attacks": 4, "armour": 4, "hits_per_stand": 4, "stands": 3},
        {"attackers": 30, "stands": 30},
    ),
    "warmaster-shooting": (
        {"attacks": 6, "armour": 6, "hits_per_stand": 3, "stands": 3, "pace": 20},
        {"attacks": 60, "stands": 30},
    ),
    "warmaster-command": ({"command": 9, "penalty": 1, "orders": 3}, {"orders": 30}),
    "storm-launchers": (
        {"launchers": 5, "models": 10, "bs": 4, "toughness": 4, "armour": 3, "leadership": 8},
        {"models": 100},
    ),
    "pod-survival": ({"shots": 4, "bs": 4, "strength": 9}, {"shots": 40}),
}
_BOWS = (
    {"shots": 10, "bs": 3, "strength": 3, "models": 20, "toughness": 4, "armour": 5},
    {"shots": 100, "models": 200},
)
NEWER = {
    "missile-fire": _BOWS,
    "missile-fire-5th": _BOWS,
    "bolt-thrower-8th": ({"bs": 3, "ranks": 4, "files": 5, "toughness": 4, "wounds": 3}, {"ranks": 40}),
    "machine-fire-5th": ({"shots": 10, "bs": 3, "strength": 4}, {"shots": 100}),
    "together": ({"shots": 10, "models": 20}, {"shots": 100, "models": 200}),
    "warmaster-round": ({"own_stands": 3, "stands": 3}, {"own_stands": 30, "stands": 30}),
    "warmaster-breach": ({"engines": 1, "turns": 3}, {"turns": 30}),
    "gunfire": (
        {"guns": 10, "bs": 4, "models": 10, "toughness": 4, "armour": 3, "leadership": 8},
        {"guns": 100, "models": 100},
    ),
    "gunfire-at-vehicle": ({"guns": 5, "bs": 4}, {"guns": 50}),
}
# Each group's title, the module that has the peer's versions, and its inputs.
GROUPS = [("the first eight", "peer_calculators", RACED), ("the newer ones", "peer_newer", NEWER)]
# Ours needs these to match a rule that the peer's version has built in.
OURS_ALSO = {"warmaster-command": {"same_unit": "no"}}

# The fields that measure size. Each of them that a calculator has is multiplied, up to its limit.
SIZES = (
    "targets", "models", "front_rank", "ranks", "turns", "orders", "moves", "attacks", "phases", "pods", "shots",
    "within_4", "within_5", "within_6", "stands", "blunderbusses",
)  # fmt: skip


def ten_times(calculator):
    sizes = [name for name in SIZES if name in calculator.fields]
    return {name: min(10 * calculator.defaults[name], calculator.fields[name].high) for name in sizes}
