"""`logreg-lab export` and `logreg-lab export-course`, which need no server."""

import argparse
import sys
from pathlib import Path

from logreg_core import InputError
from logreg_ui.export.course import course_package, course_site
from logreg_ui.export.web_page import HOLDS_ROWS, Plan, plan_page, web_page
from logreg_ui.results import files, lessons
from logreg_ui.results.files import File
from logreg_ui.scene import links
from logreg_ui.scene.changes import at_step
from logreg_ui.scene.state import Scene
from logreg_ui.sharing import public
from logreg_ui.views.pages import PAGES, page_named


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("logreg-lab")
    commands = parser.add_subparsers(dest="command", required=True)
    export = commands.add_parser("export", description="Save a lesson or a scene as one file.")
    export.add_argument("source", help="a link in quotes, or a lesson file")
    export.add_argument("out", type=Path, help="a web page (.html) or a SCORM 1.2 package (.zip)")
    export.add_argument(
        "--table", type=Path, action="append", default=[], help="a file that was uploaded for it"
    )
    course = commands.add_parser("export-course", description="Save all the built-in lessons.")
    course.add_argument("out", type=Path, help="a folder, which any web host can serve")
    return parser


def _plan(source: str, tables: list[File]) -> Plan:
    page = PAGES[0]
    if "=" in source and not source.endswith(lessons.SUFFIX):
        path, query = links.of_address(source)
        page, scene = page_named(path), public.open_link(query)
    else:

        def beside(name: str) -> File | None:
            """Only a table in the lesson's folder, so that a lesson cannot ask for any file."""
            folder = Path(source).resolve().parent
            path = (folder / name).resolve()
            if (
                path.is_relative_to(folder)
                and path.suffix.lower() in files.SUFFIXES
                and path.is_file()
            ):
                tables.append(files.from_disk(path))
            return next((file for file in tables if file.name == Path(name).name), None)

        lesson = lessons.open_lesson(files.from_disk(Path(source)).content, find=beside)
        scene = at_step(Scene(), lesson, 1)
    given = {file.key: file for file in tables}
    if any(ref not in given for each in lessons.step_scenes(scene) for ref in each.uploads):
        raise InputError("It needs a table that was uploaded. Give that file with --table.")
    lessons.check_steps(scene, given.get)
    return plan_page(page, scene, *tables)


def _export(source: str, out: Path, tables: list[Path]) -> None:
    if out.suffix.lower() not in (".html", ".zip"):
        raise InputError(f"“{out.name}” must end in .html or .zip.")
    plan = _plan(source, [*map(files.from_disk, tables)])
    for line in plan.limits() + [HOLDS_ROWS] * plan.holds_rows:
        print(line)
    content = course_package(plan) if out.suffix.lower() == ".zip" else web_page(plan).encode()
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(content)
    print(f"Wrote {out}, {len(content) / 1e6:.1f} MB.")


def _export_course(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for name, text in course_site():
        (out / name).write_bytes(text.encode())
    print(f"Wrote the lessons to {out}. Start at index.html.")


def run(arguments: list[str]) -> None:
    given = _parser().parse_args(arguments)
    try:
        if given.command == "export":
            _export(given.source, given.out, given.table)
        else:
            _export_course(given.out)
    except (InputError, OSError) as error:
        sys.exit(f"logreg-lab: {error}")
