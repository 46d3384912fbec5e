"""How should I form up? Width catches more of the enemy, and depth adds Strength."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from roundshot.answers.report import Count, Figure, Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.dice import successes
from roundshot.fantasy.assumptions import TO_HIT
from roundshot.fantasy.blunderbusses import BS, blunderbuss
from roundshot.fantasy.board import ZONE_DEPTH, Placed, distance_in_zone, zone_width
from roundshot.fantasy.board_diagram import draw_zone
from roundshot.fantasy.core import Cover, harm, most_telling, to_hit, toll
from roundshot.fantasy.fire_zone import BLUNDERBUSS_BASES, LONE_MODEL
from roundshot.fantasy.targets import ARMOURED, BASE, FIFTH
from roundshot.inputs.fields import MM_PER_INCH, MOST_DICE, Length, Whole, check_joint_limit
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import counted, decimal, roughly

POINTS_EACH = 14


class Formation(NamedTuple):
    frontage: int
    full_ranks: int
    caught: int
    dice: int
    lost: dict[str, Count]
    kills_per_100_points: Fraction

    @property
    def merit(self) -> tuple[Fraction, Fraction, int]:
        return self.lost["casualties"].value, self.lost["damage"].value, self.frontage


@calculator(
    "blunderbuss-formation",
    "How should my blunderbusses form up?",
    edition=FIFTH,
    show=["blunderbusses", "target", "files", "ranks", "distance"],
)
def blunderbuss_formation(
    *,
    blunderbusses: Annotated[int, Whole("Blunderbusses", 1, MOST_DICE, "How many models your unit has.")] = 20,
    target: Annotated[Unit, FIFTH.unit(*BASE, *ARMOURED, files=8, ranks=4)] = FIFTH.targets["orc"],
    distance: Annotated[Fraction, Length("Distance", 0, ZONE_DEPTH, "From your front to the enemy's.")] = Fraction(6),
    cover: Cover = "none",
    bs: BallisticSkill = BS,
) -> Report:
    check_joint_limit("files", target.files * target.ranks, "enemy models")
    enemy = Placed(
        target, target.files, target.ranks, Fraction(0), distance + target.ranks * target.base_depth / MM_PER_INCH / 2
    )
    bases, hit = enemy.bases(), to_hit(bs, cover)
    points, alone = POINTS_EACH * blunderbusses, target.files * target.ranks == 1

    def form_up(frontage: int) -> Formation:
        full_ranks, width = blunderbusses // frontage, zone_width(frontage)
        caught = sum(distance_in_zone(base, width) is not None for base in bases)
        dice = frontage if caught and alone else caught
        wound = harm(FIFTH, blunderbuss(full_ranks), target)
        lost = toll(successes(dice, hit.chance * wound.chance), target.wounds, target.files * target.ranks)
        return Formation(frontage, full_ranks, caught, dice, lost, 100 * lost["casualties"].value / points)

    # With the same number of full ranks, a narrower front never does better than the widest.
    frontages = {blunderbusses // full_ranks for full_ranks in range(1, blunderbusses + 1)}
    ranked = sorted(map(form_up, frontages), key=lambda formation: formation.merit, reverse=True)
    best = ranked[0]
    wound = harm(FIFTH, blunderbuss(best.full_ranks), target)
    main = most_telling(best.lost, target.files * target.ranks)
    outcome = roughly(best.lost[main].value, "kill" if main == "casualties" else "Wound")
    how = " and concentrate fire" * alone
    advice = f"Stand {best.frontage} wide in {counted(best.full_ranks, 'full rank')}{how}: {outcome} a volley."
    return Report(
        advice if best.lost["damage"].value else "No formation can harm this enemy from here.",
        {
            **best.lost,
            "frontage": Figure("Best frontage", best.frontage),
            "kills_per_100_points": Figure("Kills per 100 points", best.kills_per_100_points),
        },
        [
            f"{counted(blunderbusses, 'blunderbuss', 'blunderbusses')} at {POINTS_EACH} points each cost {points}.",
            "For each number of full ranks, the widest front is shown: a narrower one never does better.",
            f"The best rolls {counted(best.dice, 'die', 'dice')}: "
            f"one for each {'front-ranker' if alone else 'model in the zone'}.",
            hit.step,
            *wound.steps,
        ],
        [
            TO_HIT,
            *wound.assumptions,
            BLUNDERBUSS_BASES,
            "The two units face each other squarely, centre to centre.",
            *[LONE_MODEL] * alone,
        ],
        main=main,
        table=Table(
            "Each formation, best first", ["Wide × deep", "S", "Dice", "Kills", "Per 100 pts"], [*map(_row, ranked)]
        ),
        diagram=lambda _: draw_zone(best.frontage, best.full_ranks, [enemy]),
        extras={"ranking": [*map(_data, ranked)]},
    )


def _row(each: Formation) -> list[str]:
    strength, kills = blunderbuss(each.full_ranks).strength, each.lost["casualties"].text
    return [
        f"{each.frontage} × {each.full_ranks}",
        str(strength),
        str(each.dice),
        kills,
        decimal(each.kills_per_100_points),
    ]


def _data(each: Formation) -> dict[str, object]:
    shape = {"frontage": each.frontage, "full_ranks": each.full_ranks, "in_zone": each.caught, "dice": each.dice}
    return shape | {name: count.exact for name, count in each.lost.items()}
