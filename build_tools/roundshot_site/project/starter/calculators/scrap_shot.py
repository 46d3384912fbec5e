from typing import Annotated

from roundshot import D6, Chance, Count, Report, Unit, Whole, average, calculator, percent, roll_of, successes
from roundshot.fantasy import EIGHTH


@calculator("scrap-shot", "How much scrap dare I load?", edition=EIGHTH)
def scrap_shot(
    *,
    handfuls: Annotated[int, Whole("Handfuls", 1, 5, "Each is four shots.")] = 2,
    target: Annotated[Unit, EIGHTH.unit("toughness")] = EIGHTH.targets["orc"],
) -> Report:
    shots = 4 * handfuls
    to_wound = max(2, min(6, target.toughness))
    unsaved = successes(shots, roll_of(4) * roll_of(to_wound))
    bursts = D6.at_most(handfuls - 1)
    return Report(
        f"About {average(unsaved.mean())} wounds on {target.plural}. The gun bursts in {percent(bursts)} of tries.",
        {"unsaved": Count("Wounds", unsaved), "bursts": Chance("Barrel bursts", bursts)},
        roll=f"{shots} dice, 4+ to hit, {to_wound}+ to wound, no save",
        steps=[f"{shots} shots, hitting on 4+.", f"{to_wound}+ to wound at Strength 4."],
    )
