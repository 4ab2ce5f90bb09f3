#!/usr/bin/env python3
"""How many competition tasks `statewalk solve pddl` and other planners solve within a limit.

    pip install up-fast-downward
    cargo build --release
    benches/tasks_solved.py some path/to/downward-benchmarks [--scorpion path/to/fast-downward.py]

It takes one task from each family of the STRIPS suites. A time is that of the whole command, by the
clock, and each command has one thread and 4 GiB. It needs Linux.
"""

import argparse
import importlib.util
import json
import os
import re
import runpy
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parent.parent
# For each race, the suite and the seconds.
RACES = {"some": ("satisficing", 6), "cheapest": ("optimal", 10)}
# Scorpion's own times for preparing are meant for a limit of half an hour.
SCORPIONS_LIMIT = 1800
MEMORY = 4 << 30

Command = list[str]


@dataclass
class Run:
    seconds: float
    cost: float


def tasks(benchmarks: Path, suite: str, place: float) -> list[Path]:
    """The task at this fraction of each family's first folder, in the order of their numbers."""
    families: dict[str, str] = {}
    for folder in runpy.run_path(str(benchmarks / "suites.py"))[f"suite_{suite}_strips"]():
        families.setdefault(re.sub(r"-(opt|sat)\d\d.*|(-08)?-strips$", "", folder), folder)
    chosen = []
    for folder in families.values():
        problems = [path for path in (benchmarks / folder).glob("*.pddl") if "domain" not in path.name]
        problems.sort(key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.name))
        chosen.append(problems[int(place * len(problems))])
    return chosen


def domain_of(problem: Path) -> Path:
    names = ["domain", f"{problem.stem}-domain", f"{problem.stem[:3]}-domain"]
    names += [f"domain_{problem.stem}", f"domain-{problem.stem}"]
    return next(path for name in names if (path := problem.with_name(f"{name}.pddl")).exists())


def planners(race: str, problem: Path, binary: Path, downward: Path, scorpion: Path | None) -> dict[str, Command]:
    files = [str(domain_of(problem)), str(problem)]
    ours = [str(binary), "solve", "pddl", *files, "--format", "json"]
    theirs = [sys.executable, str(downward)]
    scale = RACES[race][1] / SCORPIONS_LIMIT
    prepared = [*files, "--preprocess-options", "--h2-time-limit", str(round(300 * scale))]
    if race == "some":
        commands = {"statewalk": [*ours, "--any"], "lama-first": [*theirs, "--alias", "lama-first", *files]}
        name, options = "nolan", ["--alias", "nolan", *prepared]
    else:
        commands = {"statewalk": ours, "lmcut": [*theirs, *files, "--search", "astar(lmcut())"]}
        search = (
            f"astar(scp_online([projections(sys_scp(max_time={100 * scale},max_time_per_restart={10 * scale})),"
            f"cartesian()],saturator=perimstar,max_time={1000 * scale},interval=10K,orders=greedy_orders()),"
            "pruning=limited_pruning(pruning=atom_centric_stubborn_sets(),min_required_pruning_ratio=0.2))"
        )
        name, options = "scorpion", [*prepared, "--search-options", "--search", search]
    if scorpion:
        commands[name] = [sys.executable, str(scorpion), "--preprocess", *options]
    return commands


def measure(command: Command, limit: float) -> Run | None:
    """None unless it finds a plan in time."""
    command = ["prlimit", f"--as={MEMORY}", "--core=0", *command]
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        process = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, start_new_session=True
        )
        try:
            output = process.communicate(timeout=limit)[0]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
            return None
        seconds = time.monotonic() - began
    if process.returncode != 0:
        return None
    cost = re.search(r"Plan cost: (\d+)", output)
    return Run(seconds, int(cost[1]) if cost else json.loads(output)["cost"])


def summarise(rows: list[dict[str, Run | None]]) -> None:
    for name in rows[0]:
        line = f"{name} solves {sum(1 for row in rows if row[name])} of {len(rows)}."
        pairs = [(ours, theirs) for row in rows if (ours := row["statewalk"]) and (theirs := row[name])]
        if pairs and name != "statewalk":
            speed = geometric_mean(theirs.seconds / ours.seconds for ours, theirs in pairs)
            cost = geometric_mean((ours.cost or 1) / (theirs.cost or 1) for ours, theirs in pairs)
            line += f" On the {len(pairs)} that both solve, statewalk has {speed:.1f} times its speed"
            line += f" and {cost:.2f} times its cost."
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("race", choices=RACES, help="some plan, or a cheapest one")
    parser.add_argument("benchmarks", type=Path, help="a copy of aibasel/downward-benchmarks")
    parser.add_argument("--scorpion", type=Path, help="the driver of a Scorpion that is built")
    parser.add_argument("--place", type=float, default=0.5, help="from 0, a family's first task, to below 1")
    parser.add_argument("--jobs", type=int, default=1, help="commands that run at once")
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/statewalk")
    arguments = parser.parse_args()
    package = importlib.util.find_spec("up_fast_downward")
    if not package or not package.origin:
        sys.exit("first: pip install up-fast-downward")
    downward = Path(package.origin).with_name("downward") / "fast-downward.py"
    scorpion = arguments.scorpion and arguments.scorpion.resolve(strict=True)
    binary, (suite, limit) = arguments.binary.resolve(strict=True), RACES[arguments.race]
    problems = tasks(arguments.benchmarks.resolve(strict=True), suite, arguments.place)

    def race(problem: Path) -> dict[str, Run | None]:
        commands = planners(arguments.race, problem, binary, downward, scorpion)
        return {name: measure(command, limit) for name, command in commands.items()}

    rows = []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for problem, row in zip(problems, pool.map(race, problems)):
            cells = (f"{name} {run.seconds:5.2f} s, {run.cost}" if run else "-" for name, run in row.items())
            print(f"{problem.parent.name + '/' + problem.stem:56}", *(f"{cell:28}" for cell in cells), flush=True)
            if arguments.race == "cheapest" and len({run.cost for run in row.values() if run}) > 1:
                sys.exit("the costs differ")
            rows.append(row)
    summarise(rows)


main()
