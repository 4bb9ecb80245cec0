"""Sealed orders: actions that are given in secret, and are all opened and carried out when the next month begins.

A public action for players can be sealed with no code of its own. To give it a phase, or to keep it from being
sealed, name it in `phases.py`. `domain/core/parts.py` describes what else a subject can declare: `sealable`,
`stages`, `preludes`, `postludes` and `kept_from`. In `projections`, its `able_to` says which players a deadline must
wait for.

When its month begins, an order is checked and decided in its own scene, with its author as the actor. It has its own
journal and aftermath, and a prefix on its dice labels. `scene.action` is then the action that began the month.

No correction undoes the sealing of an order. A correction runs the opened orders again, and cannot read the unopened
ones. An action that is only tried, with made-up dice, opens no orders.
"""
