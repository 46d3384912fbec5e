"""A club's site of any size, made up from a seed. A larger one begins with the same pages and targets."""

from itertools import accumulate, product
from random import Random

from support.sites import small_site

_COMMON = (
    "the a of to and unit model each roll if in is may with hit wound save shot range turn on that charge armour test "
    "enemy move dice strength cover flank rank panic cannon misfire template scatter morale leader banner ward"
)
_SYLLABLES = [
    first + vowel + last for first, vowel, last in product("bdfgkmnprstvz", "aeiou", ("", "g", "n", "r", "sh"))
]
_WIDGETS = ("grapeshot", "cannon-shot", "scrap-volley")
RULE = """::: rule scrap-volley
    question: How many fall to a volley of scrap?
    shots: 1 to 40, usually 12
    kills = count(shots D6 >= 5)
"""


def _vocabulary():
    random = Random(0)
    return _COMMON.split() + ["".join(random.choices(_SYLLABLES, k=random.randint(2, 3))) for _ in range(12_000)]


_WORDS = _vocabulary()
# As in any language, a word is about as common as one over its rank.
_SHARES = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))


def title_of(number):
    return " ".join(Random(number).sample(_WORDS[20:3000], 2)).capitalize()


def page_of(number):
    """About 300 words in four sections, with a table, a link and a figure. Every third page has a calculator."""
    random = Random(number)

    def words(many):
        return " ".join(random.choices(_WORDS, cum_weights=_SHARES, k=many)).capitalize()

    rows = "".join(f"| {words(1)} | {random.randint(6, 48)}″ | {random.randint(3, 10)} |\n" for _ in range(3))
    widget = f"::: odds {_WIDGETS[number // 3 % 3]}\n" * (number % 3 == 0)
    return (
        f"---\nedition: fantasy-8th\n---\n\n# {title_of(number)}\n\n{words(40)}. See [the home page](/index.md).\n\n"
        f"## {words(3)}\n\n1. {words(25)}.\n2. {words(25)}.\n3. {words(25)}.\n\n{widget}\n"
        f"## {words(2)}\n\n{words(60)}.\n\n| Weapon | Range | Strength |\n|---|---|---|\n{rows}\n"
        f"## {words(3)}\n\n{words(50)}: {{{{ odds scrap-volley.kills shots={number % 40 + 1} }}}}.\n\n{words(50)}.\n"
    )


def target_of(number):
    random = Random(number)
    figures = {"toughness": random.randint(2, 6), "wounds": random.randint(1, 4), "armour": f"{random.randint(3, 6)}+"}
    return f"{title_of(number)} {number}", {name: str(figure) for name, figure in figures.items()}


def path_of(number, in_a_folder=0):
    return (f"book-{number // in_a_folder:03}/" if in_a_folder else "") + f"rule-{number:04}.md"


def made_up_club(folder, pages, targets, *, in_a_folder=0, nav=False, games=""):
    """`in_a_folder` is how many pages share one. With 0, they all stand at the top."""
    paths = [path_of(number, in_a_folder) for number in range(pages)]
    home = "../index.md" if in_a_folder else "index.md"
    texts = {path: page_of(number).replace("/index.md", home) for number, path in enumerate(paths)}
    rows = (
        f"{name},Army {number // 25},8th,{','.join(figures.values())}\n"
        for number, (name, figures) in enumerate(map(target_of, range(targets)))
    )
    files = {"targets.csv": "Name,Army,Edition,Toughness,Wounds,Armour\n" + "".join(rows)}
    settings = f"targets: targets.csv, games: [{games}]"
    small_site(folder, {"index.md": f"# Our club\n\n{RULE}", **texts}, settings, files)
    if nav:
        with (folder / "mkdocs.yml").open("a", encoding="utf-8") as config:
            config.write(f"nav: [index.md, {{Rules: [{', '.join(paths)}]}}]\n")
    return folder
