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
