"""Gets the solver compiled, or loaded, while the server and the first page are starting."""

import subprocess
import sys
import threading
from pathlib import Path

from logreg_core.fitting import solver

_ahead: list[subprocess.Popen[bytes]] = []
_lock = threading.Lock()


def compile_ahead() -> None:
    """In a process of its own, since this one is about to spend seconds on imports."""
    folder = Path(solver.__file__).parent
    if not any(folder.glob(f"__pycache__/*follow*{solver.VERSION}*.nbi")):
        command = sys.executable, "-P", "-m", solver.__name__
        _ahead.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))


def wait() -> None:
    """Until that has finished. If it failed, the first fit compiles, and shows why."""
    with _lock:
        while _ahead:
            _ahead.pop().wait()
