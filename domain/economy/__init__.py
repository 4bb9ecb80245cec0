"""A game's own economy: the goods, assets and standing choices that its file declares.

The code knows no good or building by name. Other subjects use it in these ways:

- To charge or pay a house, use `pay` or `adjust` in `stocks.py`. Goods move only by a `Delivery`, as money does by a
  `Payment`.
- No other subject moves an asset. After each action, `settle_assets` moves the assets on land that has a new holder.
- A built-in roll gets what assets add to it from `roll_bonuses` in `dynasty/skills.py`.
- A subject that charges a house every month shows that in the house's budget with `budget_lines`.
"""
