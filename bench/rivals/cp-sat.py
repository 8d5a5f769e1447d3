"""OR-Tools CP-SAT on one thread. Reads the job of cp-sat.ts as JSON, and writes its answer."""
import itertools
import json
import sys

from ortools.sat.python import cp_model

# A parity of up to this many buttons is written as clauses, which the core search reasons about far better.
MAX_CLAUSE_LENGTH = 7

job = json.load(sys.stdin)
colors = job["colors"]
model = cp_model.CpModel()
presses = [
    model.NewBoolVar("") if colors == 2 else model.NewIntVar(0, colors - 1, "")
    for _ in range(job["buttons"])
]
for equation in job["equations"]:
    terms, total = [presses[button] for button in equation["buttons"]], equation["total"]
    if colors > 2:
        model.Add(sum(terms) == total + colors * model.NewIntVar(0, len(terms), ""))
    elif len(terms) > MAX_CLAUSE_LENGTH:
        model.AddBoolXOr(terms + [True] * (1 - total))
    else:
        for values in itertools.product((0, 1), repeat=len(terms)):
            if sum(values) % 2 != total:
                model.AddBoolOr([term.Not() if value else term for term, value in zip(terms, values)])
model.Minimize(sum(cost * each for cost, each in zip(job["costs"], presses)))

solver = cp_model.CpSolver()
solver.parameters.num_workers = 1
solver.parameters.optimize_with_core = job["withCore"]
solver.parameters.max_time_in_seconds = job["timeLimit"] / 1000
status = solver.Solve(model)
has_solution = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
json.dump(
    {
        "ms": 1000 * solver.WallTime(),
        "presses": [solver.Value(each) for each in presses] if has_solution else None,
        "lowerBound": round(solver.BestObjectiveBound()),
        "optimal": status == cp_model.OPTIMAL,
    },
    sys.stdout,
)
