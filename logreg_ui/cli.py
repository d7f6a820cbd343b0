"""The `logreg-lab` command, which passes its flags on to Streamlit."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    package = Path(__file__).parent
    packaged = package / "site" / "app.py"  # where the wheel keeps the checkout's top level
    script = packaged if packaged.exists() else package.parent / "app.py"
    cli.main(["run", str(script), *sys.argv[1:]], prog_name="logreg-lab")
