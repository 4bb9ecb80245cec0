"""Taking back a year, a month or any other action, without giving anyone a hidden reroll or knowledge of the future.

`core/held_dice.py` keeps the dice of the time that was taken back, and `locks.py` locks the records that had changed
in it. `foresight.py` tries each player's action with made-up dice, to see whether it would change a locked record.
"""
