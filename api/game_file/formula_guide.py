"""The part of the game file's reference that describes the language of formulas."""

from domain.formulas.syntax import MAX_LENGTH, MAX_NUMBER, MAX_POOL, MAX_SIDES

FORMULAS = f"""## How to write a formula

Where a key takes a formula, you can give a whole number, or a formula in quotes such as `"2d6 + level"`. Players see
the range that a formula can give, and what it depends on.

| Write | For |
|---|---|
| `+`, `-`, `*` and brackets | Arithmetic on whole numbers. Write `1200` with no comma |
| `floor(a / b)`, `ceil(a / b)`, `round(a / b)` | Division, rounded down, up or to the nearest. You must choose one. \
Dividing by 0 gives 0 |
| `min(a, b)`, `max(a, b)` | The lowest or the highest |
| `<`, `<=`, `==`, `!=`, `>=`, `>`, `and`, `or`, `not` | Conditions. True is 1, and false is 0 |
| `if level > 3 then 9 else 6` | A choice. Put it in brackets inside a longer formula |
| `2d6`, `dice(level, 6)`, `between(2, 7)` | Dice. They cannot be used in a cost, a requirement or a modifier |
| `count(farm)`, `count(farm, level >= 2)` | In how many places the house has that asset working |
| `sum(farm, level)` | A total over those places. This one is the number of farms |

A formula may have {MAX_LENGTH} characters, and cannot use itself. One throw has at most {MAX_POOL} dice of
{MAX_SIDES:,} sides, and a result stops at {MAX_NUMBER:,}. Regnal works out the most steps that your formulas could
ever need. If that could make a turn slow, it refuses the file and names the key.

### Names in formulas

Capitals do not matter, and `_` stands for a space, as in `harbour_dues`.

| Where | Names |
|---|---|
| Assets, tables and contests | `money`, each good, each choice, and `territories`, which is how many the house holds |
| | `head.arms`, for a skill of the house's head |
| | `field.boats`, for a field. It must be public, and players must not be able to set it |
| For a territory | `ground`, as in `ground == "hills"`, `land_yield`, and `holds_land`, which is 1 if the house holds \
it |
| | `count(here.farm)` counts everyone's assets there. `there.` reads the other end of a route |
| Assets | `level` is its level or count. While it is being ordered, that is the new level, and `number` is how many \
are ordered |
| | `cost` is the price in money, for use in `months`. `short` is the unpaid amount, for use in `penalty` |
| Inside `count` and `sum` | Each asset's `level` and `numbers`, and `ours`, which is 1 if the house owns it. `assets` \
means all kinds |
| Tables and contests | Each skill, `age`, `sex` (`"F"` or `"M"`), `year` and `month` |
| Tables | `amount`, and `target.` before a name to read the target's |
| Contests | Each counter, `round`, `margin` in a row, and `opponent.` before a name |

### Named formulas and look-up tables

Give a name to anything that you use more than once:

```toml
[[formulas]]
name = "Usual target"
value = "14 + floor(age / 10)"

[[lookups]]
name = "Die size"
rows = [{{ key = 0, value = 4 }}, {{ key = 10, value = 6 }}, {{ key = 25, value = 8 }}]
```

Other formulas can now use `usual_target` and `die_size(territories)`. A row holds from its key up to the next one, so
`die_size(12)` is 6. Keys can also be words, such as `"hills"`."""
