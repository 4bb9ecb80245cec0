"""Writing the read models from the log.

They are written from what each step of the log changed, in one transaction with their position. If another process
has moved that position meanwhile, nothing is written, so each event is applied exactly once.

Each row carries the months in which it was true, so reading as of an earlier date is only a query. A step that spans
months, such as an early turn or a correction, notes how its records stood as each month ended. See `changes_by_month`
in `domain/core/years.py`.

A rebuild writes a new *build* of rows beside the old one and then swaps them, so pages keep working meanwhile. Raise
`EDITION` in `projections/tables.py` to have every build made again.
"""
