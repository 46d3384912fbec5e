"""Runs inside each Pyodide, ours and the peer's, so that both are timed in the same way."""

import json
from functools import partial
from importlib import import_module
from statistics import median
from time import perf_counter

# A browser's clock is coarse, so quick calls are timed in batches at least this long.
BATCH_SECONDS = 0.03


def timed(calculate, batches):
    results = calculate()
    start, calls = perf_counter(), 0
    while perf_counter() - start < BATCH_SECONDS:
        calculate()
        calls += 1
    times = []
    for _ in range(batches):
        start = perf_counter()
        for _ in range(calls):
            calculate()
        times.append(1000 * (perf_counter() - start) / calls)
    return json.dumps([median(times), {name: str(value) for name, value in results.items()}])


def ours(id, inputs, batches):
    import roundshot

    def phase(shots, models):
        crossbows = roundshot.calculate("missile-fire", weapon="crossbow", shots=shots, models=models)
        return roundshot.together([crossbows, roundshot.calculate("bolt-thrower-8th")])

    typed = {name: str(value) for name, value in inputs.items()}
    answer = phase if id == "together" else partial(roundshot.calculate, id)
    return timed(lambda: {name: each.value for name, each in answer(**typed).results.items()}, batches)


def peers(module, id, inputs, batches):
    calculator = getattr(import_module(module), id.replace("-", "_"))
    return timed(lambda: calculator(**inputs), batches)
