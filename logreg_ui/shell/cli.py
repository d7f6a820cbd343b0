"""The `logreg-lab` command, which exports, or else passes its flags on to Streamlit."""

import sys
from pathlib import Path

from logreg_ui.shell import warming

USAGE = """\
logreg-lab [FLAGS]               Start the app. `streamlit run --help` lists the flags.
logreg-lab export SOURCE OUT     Save a link or a lesson file as a page (.html) or a package (.zip).
logreg-lab export-course FOLDER  Save all the built-in lessons, for any web host."""


def main() -> None:
    if sys.argv[1:2] in (["export"], ["export-course"]):
        from logreg_ui.export.command import run

        run(sys.argv[1:])
        return
    if sys.argv[1:] in (["--help"], ["-h"]):
        print(USAGE)
        return
    warming.compile_ahead()  # before the slow imports
    from streamlit.web import cli

    from logreg_ui.shell.offline import skip_public_address_lookup

    skip_public_address_lookup()  # Streamlit prints its addresses before it loads the app
    package = Path(__file__).parents[1]
    packaged = package / "site" / "app.py"  # where the wheel keeps the checkout's top level
    script = packaged if packaged.exists() else package.parent / "app.py"
    cli.main(["run", str(script), *sys.argv[1:]], prog_name="logreg-lab")
