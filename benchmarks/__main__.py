"""`python -m benchmarks [part …]` prints the tables of docs/performance.md."""

import sys

from benchmarks import classroom, interaction, library, solver

PARTS = {"solver": solver, "library": library, "interaction": interaction, "classroom": classroom}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        print(f"\n## {name}\n", flush=True)
        PARTS[name].main()
