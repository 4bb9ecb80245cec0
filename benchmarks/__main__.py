"""Measure Regnal against its targets, and print Markdown. Each figure is a ratio of two things from this run."""

import argparse
import os
import platform
import sqlite3
import time

from benchmarks.commands import commands
from benchmarks.corrections import correction
from benchmarks.discord import discord
from benchmarks.economy import economy
from benchmarks.evening import evening
from benchmarks.history import centuries, history
from benchmarks.idling import idle
from benchmarks.kinship import kinship
from benchmarks.large_map import large_map
from benchmarks.looking_ahead import forecasts, outlook
from benchmarks.meanwhile import meanwhile
from benchmarks.orders import orders
from benchmarks.requests import action
from benchmarks.rig import realistic
from benchmarks.rig.bench import DATABASES, Bench, Figure, server_for
from benchmarks.spoilsport import spoilsport
from benchmarks.sweep import exports, sweep
from benchmarks.turns import crowd, turn, workers
from cli.wiring import spare_the_collector

PARTS = {
    part.__name__: part
    for part in (
        sweep,
        exports,
        evening,
        spoilsport,
        commands,
        meanwhile,
        outlook,
        forecasts,
        turn,
        economy,
        action,
        crowd,
        history,
        centuries,
        workers,
        large_map,
        idle,
        discord,
        correction,
        kinship,
        orders,
    )
}


def row(figure: Figure) -> str:
    bound = figure.at_most or figure.at_least
    target = f"{'at most' if figure.at_most else 'at least'} {bound:,g}{figure.unit}" if bound else "none"
    value = f"{figure.value:.{2 if figure.value < 100 else 0}f}{figure.unit}"
    return f"| {figure.work} | {target} | {value if figure.met else f'**{value}, missed**'} | {figure.detail} |"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="by default, all")
    parser.add_argument("--database", choices=DATABASES, action="append", help="by default, both")
    parser.add_argument("--scale", type=float, default=1, help="0.1 is a tenth of the people and events")
    parser.add_argument("--only", action="append", default=[], help="sweep only what has this word in its name")
    parser.add_argument("--usual", action="store_true", help="leave out the campaign of ten times the usual size")
    parser.add_argument("--afresh", action="store_true", help="play the realistic campaigns again first")
    asked, start = parser.parse_args(), time.monotonic()
    sizes = (realistic.USUAL,) if asked.usual else (realistic.USUAL, realistic.TENFOLD)
    if asked.afresh:
        realistic.forget()
    spare_the_collector()
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    for database in asked.database or DATABASES:
        print(f"\n## {DATABASES[database]}\n\n| Work | Target | Measured | From |\n|---|---|---|---|", flush=True)
        with server_for(database) as postgres:
            for part in asked.part or PARTS:
                for figure in PARTS[part](Bench(postgres, asked.scale, asked.only, sizes)):
                    print(row(figure), flush=True)
    print(f"\nThe run took {(time.monotonic() - start) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
