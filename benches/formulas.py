#!/usr/bin/env python3
"""Times the chance of arriving as a formula, against Storm and SymPy, on seeded chains whose entries hold letters.

usage: formulas.py [--binary PATH] [--peers] [--patience SECONDS] [--generator PROGRAM]

Times are CPU seconds: drought's whole process, and only the solve for a peer. `--peers` needs stormpy and sympy.
Every formula is evaluated at one point, and the values must agree.
"""

import json
import multiprocessing
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from multiprocessing.connection import Connection
from pathlib import Path

from harness import command_line

POINT = {"p": Fraction(1, 3), "q": Fraction(2, 7)}
Timed = tuple[float, Fraction]


def write_chain(path: Path, size: int, letters: list[str]) -> None:
    """Each state tosses one of two coins. One face leads on, and the others anywhere, or now and then to a sink."""
    dice = random.Random(size)
    lines = ["@type: DTMC", "@parameters", " ".join(letters), "@reward_models", ""]
    lines += ["@nr_states", str(size + 2), "@nr_choices", str(size + 2), "@model"]
    for state in range(size):
        first, weight = letters[0], dice.randint(1, 4)
        chances = [f"{weight}/5*{first}", f"{weight}/5*(1-{first})"]
        chances += [f"{5 - weight}/5*{letters[-1]}", f"{5 - weight}/5*(1-{letters[-1]})"]
        ends = [state + 1, *(dice.randrange(size) for _ in range(3))]
        if state % 10 == 9:
            ends[3] = size + 1
        lines += [f"state {state}" + " init" * (state == 0), "\taction 0"]
        for end in sorted(set(ends)):
            lines.append(f"\t\t{end} : " + "+".join(chance for chance, to in zip(chances, ends) if to == end))
    for state, label in ((size, " goal"), (size + 1, "")):
        lines += [f"state {state}{label}", "\taction 0", f"\t\t{state} : 1"]
    path.write_text("\n".join(lines) + "\n")


def drought(binary: str, *arguments: str) -> tuple[float, dict]:
    """The least of five runs, and the JSON."""
    times = []
    for _ in range(5):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        output = subprocess.run([binary, *arguments, "--json"], capture_output=True, check=True).stdout
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times), json.loads(output)


def storm(path: Path, method: str) -> Timed:
    import stormpy

    model = stormpy.build_model_from_drn[stormpy.RationalFunction](str(path))
    environment = stormpy.Environment()
    environment.solver().set_linear_equation_solver_type(getattr(stormpy.environments.EquationSolverType, method))
    goal, began = stormpy.parse_properties('P=? [F "goal"]')[0], time.process_time()
    chance = stormpy.model_checking(model, goal, only_initial_states=True, environment=environment).get_value(0)
    spent = time.process_time() - began
    values = {x: stormpy.RationalFunctionCoefficient(str(POINT[x.name])) for x in chance.gather_variables()}
    return spent, Fraction(str(chance.evaluate(values)))


def sympy_solve(path: Path, _: str) -> Timed:
    """Fraction-free elimination over the polynomials, which is far faster than SymPy's `solve`."""
    import sympy
    from sympy.polys.matrices import DomainMatrix

    rows = [re.findall(r"(\d+) : (.*)", state) for state in path.read_text().split("\nstate ")[1:-2]]
    size = len(rows)
    system = sympy.eye(size).row_join(sympy.zeros(size, 2))
    for state, steps in enumerate(rows):
        for end, chance in steps:
            system[state, int(end)] -= sympy.sympify(chance)
    whole = DomainMatrix.from_Matrix((5 * system).expand())
    began = time.process_time()
    tops, bottom = whole[:, :size].solve_den(-whole[:, size : size + 1])
    chance = tops[0, 0].element.cancel(bottom)
    spent = time.process_time() - began
    top, bottom = (part.as_expr().subs(POINT) for part in chance)
    return spent, Fraction(str(top / bottom))


def send(pipe: Connection, peer: Callable[[Path, str], Timed], path: Path, method: str, patience: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (patience, patience))
    pipe.send(peer(path, method))


def patiently(peer: Callable[[Path, str], Timed], path: Path, method: str, patience: int) -> Timed | None:
    """None if the peer is stopped after `patience` CPU seconds."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=send, args=(theirs, peer, path, method, patience))
    process.start()
    process.join()
    if process.exitcode > 0:
        sys.exit("a peer failed")
    return ours.recv() if ours.poll() else None


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--peers", action="store_true")
    parser.add_argument("--patience", type=int, default=45)
    parser.add_argument("--generator", help="a script that takes `gen sparse N LETTERS FILE`, for other chains")
    options = parser.parse_args()
    peers = [("Storm, eigen", storm, "EIGEN"), ("Storm, elimination", storm, "ELIMINATION"), ("SymPy", sympy_solve, "")]
    print(f"formula nes --in items: {drought(options.binary, 'formula', 'nes', '--in', 'items')[0]:.4f} s", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for size, letters in ((200, "p"), (20, "p,q"), (50, "p")):
            path = Path(folder) / "chain.drn"
            if options.generator:
                subprocess.run([sys.executable, options.generator, "gen", "sparse", str(size), letters, path], check=True)
            else:
                write_chain(path, size, letters.split(","))
            ours, report = drought(options.binary, "chain", str(path), "--to", "goal")
            value = eval(report["reach"]["probability"]["python"], {"__builtins__": {}}, POINT)
            print(f"{size} states in {letters}: {ours:.4f} s", flush=True)
            for name, peer, method in peers if options.peers and size < 200 else []:
                theirs, expected = patiently(peer, path, method, options.patience) or (options.patience, None)
                if expected not in (None, value):
                    sys.exit(f"{name} disagrees")
                bound = "over " * (expected is None)
                print(f"  {name}: {bound}{theirs:.2f} s, {bound}{theirs / ours:.0f}x", flush=True)


if __name__ == "__main__":
    main()
