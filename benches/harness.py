"""What the benchmarks share: their flags, and the two ways to time a command."""

from __future__ import annotations

import argparse
import os
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    seconds: float
    megabytes: float


def command_line(description: str | None, repeats: int | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    # Some commands are run in another folder.
    parser.add_argument("--binary", default="target/release/drought", type=lambda path: str(Path(path).resolve()))
    if repeats:
        parser.add_argument("--repeats", type=int, default=repeats, help="the runs of each command")
    return parser


def run_once(command: list[str]) -> Run:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def measure(command: list[str], repeats: int) -> Run:
    """The median time by the clock, and the most memory."""
    runs = [run_once(command) for _ in range(repeats)]
    return Run(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def least_cpu(command: list[str], folder: str, repeats: int) -> tuple[float, bytes]:
    """The least CPU time on one thread, and the output."""
    times, output = [], b""
    for _ in range(repeats):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output = subprocess.check_output(command, cwd=folder, env={**os.environ, "RAYON_NUM_THREADS": "1"})
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), output
