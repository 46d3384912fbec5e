"""A club's pages that calculate with no Python."""

QUICK = "compile: false"
PAGES = {
    "index.md": """# Home

They flee {{ odds musket-volley.flees men=6 }} of the time.

::: odds musket-volley
    men: 6

::: odds-table musket-volley.hits
    title: By range
    rows: men = 6, 12
    columns: range = short, long
""",
    "all.md": "# All\n\n::: list calculators\n",
    "volleys.md": """---
edition: fantasy-8th
---

# Volleys

::: rule musket-volley
    question: What will a musket volley do?
    men: 1 to 200, usually 24
    range: short, long
    cover: yes or no
    armour: save

    needed = (4 if range is short else 5) + (1 if cover else 0)
    hits = count(men D6 >= needed)

    kills = count(hits D6 < armour)
    flees = kills >= 3 and 2D6 > 7
    show: hits, kills, flees
Note: prose goes on.

!!! example

    :::\xa0Rule Jams\r
    \xa0\xa0\xa0\xa0gun_bursts(D6 – 1) is “Jammed”\r

- In a list:

    ::: rule stab
    \ttarget: unit of 8th
    \twounds = D6 > target.toughness

> ::: rule quoted
>     x = D6
>
>     x * 2

```markdown
::: rule example
    fenced = D6
```

Or:

    ::: rule example
        indented = D6

<!--
::: rule example
    hidden = D6
-->
""",
    "zeal.md": """# Tables

| D6  | Result         |
|-----|----------------|
| 1   | The gun bursts |
| 2–3 | **Jammed**     |
| 4+  | Clears         |

{ #gun-bursts }

| D66 | Loot | Worth |
|---|---|---|
| 11–16 | Rags | 0 |
| 21–56 | Boots | D3 |
| 61–66 | Gold | 2D6 |
""",
}
