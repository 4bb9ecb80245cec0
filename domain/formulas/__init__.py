"""The small language in which a game file works out costs, yields, requirements and rolls.

To let a game file give a number as a formula, give the field the type `Formula`. Check it with `formula_flaws` and a
`Vocabulary` in the subject's `game_flaws`, and work it out with `evaluate`.
"""
