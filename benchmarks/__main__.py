import os
import pkgutil
import platform
import sys
from importlib import import_module

import benchmarks


def main(asked: list[str]) -> int:
    known = [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name[0] != "_"]
    if unknown := [name for name in asked if name not in known]:
        print(f"No benchmark is named {unknown[0]}: choose among {', '.join(known)}.")
        return 2
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = 0
    for name in asked or known:
        print(f"\n{name}")
        for comparison in import_module(f"benchmarks.{name}").run():
            print(comparison, flush=True)
            missed += not comparison.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
