import os
import shutil
import subprocess
import sys

from benchmarks.running import ROOT


def test_the_library_fits_where_nothing_can_be_written(tmp_path):
    # A file in each folder's place stops root too, which permissions would not.
    shutil.copytree(
        ROOT / "logreg_core", tmp_path / "logreg_core", ignore=shutil.ignore_patterns("__pycache__")
    )
    for package in tmp_path.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    (home := tmp_path / "home").touch()
    environment = {name: value for name, value in os.environ.items() if "CACHE" not in name}
    script = "import logreg_core as c; print(c.__file__, c.fit_path([[0], [1]], [0, 1]).status[:1])"
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment | {"HOME": str(home)},
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == f"{tmp_path / 'logreg_core' / '__init__.py'} ['ok']", done.stderr


def test_what_is_compiled_ahead_serves_every_kind_of_fit(tmp_path):
    script = """
import numpy as np, pandas as pd, logreg_core as c
from logreg_core.fitting.solver import homotopy, loss, problem
random = np.random.default_rng(0)
for p in 1, 3, 700:
    X, y = pd.DataFrame(random.normal(size=(30, p))), pd.Series(np.arange(30))
    for mix in 1, 0.01, 0:
        c.fit_path(X, y % 2, mix, [1, 0.1, 0])
        c.fit_path(X, y % 4, mix, np.array([0.1]), False, y + 1, np.arange(p))
kernels = homotopy._follow_compiled, loss.evaluate, problem.residual
print([len(kernel.stats.cache_misses) for kernel in kernels])
"""
    options = {"cwd": ROOT, "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "check": True}
    subprocess.run([sys.executable, "-m", "logreg_core.fitting.solver"], **options)
    assert (
        subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, **options).stdout
        == b"[0, 0, 0]\n"
    )
