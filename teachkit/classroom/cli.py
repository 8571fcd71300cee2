"""The `teachkit` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from teachkit.authoring.course import EDITIONS, PRIVATE, keys_of, own_course
from teachkit.marking.spreadsheet import printable
from teachkit.support.errors import InputError, counted

DEFAULT_FOLDER = "~/teachkit-course"
SHEET = "marking.csv"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows cannot hold every name, or Greek letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except BrokenPipeError:
        # Python would complain again as it closed its output.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"teachkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("teachkit: stopped.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="teachkit", description="Learn and teach multiple linear regression."
    )
    parser.add_argument("--version", action="version", version=version("teachkit"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser("lab", help="copy the course and open it in JupyterLab")
    lab.add_argument(
        "folder", nargs="?", type=_path, default=DEFAULT_FOLDER, help="default: %(default)s"
    )
    _add_course_option(lab)
    _add_server_options(lab)
    lab.set_defaults(run=_lab, edition="student", update=False)

    copy = commands.add_parser("copy", help="copy the course; anyone's work there is kept")
    copy.add_argument("folder", type=_path)
    copy.add_argument(
        "--edition",
        choices=[*EDITIONS, "source"],
        default="student",
        help="solved has the answers filled in; handout has no solutions; source is to edit",
    )
    _add_course_option(copy)
    copy.set_defaults(run=_copy, update=True)

    build = commands.add_parser("build", help="turn a lesson's source into a notebook and its key")
    build.add_argument(
        "sources", nargs="+", type=_path, metavar="SOURCE", help="a .py or .ipynb, or their folder"
    )
    build.add_argument(
        "--out",
        type=_path,
        metavar="FOLDER",
        help="default: built, beside the source; for a folder called source, the one above it",
    )
    build.add_argument(
        "--homework",
        action=argparse.BooleanOptionalAction,
        help="give students no solution or key; a lesson stays homework until --no-homework",
    )
    build.add_argument("--force", action="store_true", help="build even what has not changed")
    build.set_defaults(run=_build)

    present = commands.add_parser("present", help="show the explorers without code, to a class")
    present.add_argument("explorer", nargs="?", help="such as gradient_descent; default: a menu")
    _add_server_options(present)
    present.set_defaults(run=_present)

    progress = commands.add_parser("progress", help="see who is stuck, and mark homework")
    progress.add_argument(
        "folder", type=_path, help="a subfolder for each student, or a course site's download"
    )
    progress.add_argument(
        "--csv",
        nargs="?",
        type=_path,
        const="progress.csv",
        metavar="FILE",
        help="also write a row for each student; default: %(const)s",
    )
    _add_course_option(progress)
    _add_marking_options(progress)
    progress.set_defaults(run=_progress)
    return parser


def _add_course_option(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--course", type=_path, metavar="FOLDER", help="a built course; default: teachkit's own"
    )


def _add_marking_options(command: argparse.ArgumentParser) -> None:
    homework = command.add_argument_group("homework")
    homework.add_argument(
        "--sheet",
        type=_path,
        metavar="FILE",
        help=f"where you type points and comments; default: {PRIVATE}/{SHEET} in the course",
    )
    homework.add_argument(
        "--gradebook",
        type=_path,
        metavar="FILE",
        help="fill in a copy of Canvas's gradebook or Moodle's grading worksheet",
    )
    homework.add_argument(
        "--assignment", metavar="HEADING", help="its column; default: the homework's name or title"
    )
    homework.add_argument(
        "--feedback", type=_path, metavar="OUT", help="a folder or a .zip for the marked notebooks"
    )
    homework.add_argument("--solutions", action="store_true", help="put solutions in the feedback")


def _add_server_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--port", type=_port, help="default: the first free one")
    command.add_argument("--no-browser", action="store_true", help="only print the address")


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return int(text)


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's own fails on ~course)


def _copy(arguments: argparse.Namespace) -> None:
    from teachkit.classroom.copying import copy_course

    # An instructor who copies their own course again means to send the new build.
    update = arguments.update and arguments.course is not None
    added, unchanged, different, updated = copy_course(
        arguments.folder, arguments.edition, arguments.course, update=update
    )
    print(f"Copied {counted(len(added), 'file')} to {arguments.folder}")
    if updated:
        print(f"Updated {counted(len(updated), 'file')} in which nobody had worked.")
    if unchanged:
        print(f"Kept {counted(len(unchanged), 'file')} already there and up to date.")
    if different:
        print(f"Kept your own version of {counted(len(different), 'file')}:")
        print(*(f"  {name}" for name in different), sep="\n")
        print("For a fresh copy of one, rename yours and run this command again.")


def _build(arguments: argparse.Namespace) -> None:
    from teachkit.authoring.building import build_all

    options = {"homework": arguments.homework, "force": arguments.force}
    for line in build_all(arguments.sources, arguments.out, **options):
        print(line, flush=True)


def _lab(arguments: argparse.Namespace) -> None:
    from teachkit.classroom.lab import open_lab  # slow to import, and only this command needs it

    _copy(arguments)
    print("Starting JupyterLab. Leave this window open; Ctrl-C stops it.", flush=True)
    first, *_ = keys_of(arguments.course or own_course()).values()
    open_lab(
        arguments.folder,
        f"{first.notebook}.ipynb",
        port=arguments.port,
        browser=not arguments.no_browser,
    )


def _present(arguments: argparse.Namespace) -> None:
    from teachkit.classroom.present import present

    present(arguments.explorer, port=arguments.port, browser=not arguments.no_browser)


def _progress(arguments: argparse.Namespace) -> None:
    from teachkit.marking.feedback import write_feedback
    from teachkit.marking.gradebook import Gradebook
    from teachkit.marking.marks import read_class
    from teachkit.marking.report import report
    from teachkit.marking.sheet import merge_sheet
    from teachkit.marking.table import write_csv

    course = arguments.course or own_course()
    gradebook = Gradebook(arguments.gradebook) if arguments.gradebook else None
    group = read_class(arguments.folder, course, gradebook.roster if gradebook else None)
    # Files are written first, because a reader of the report, such as head, may stop it early.
    written = []
    if any(student.handed_in for student in group.students):
        sheet = arguments.sheet or course / PRIVATE / SHEET
        group.notes += merge_sheet(group, sheet)
        written.append(f"To give points or comments, type them in {sheet}, and run this again.")
    elif arguments.feedback:
        raise InputError("Nobody has handed in a homework of this course. Is --course right?")
    if arguments.csv:
        write_csv(group, arguments.csv)
        written.append(f"Wrote {arguments.csv}")
    if gradebook:
        titles = {key.notebook: key.title for key in keys_of(course).values()}
        written += gradebook.fill(group, titles, arguments.assignment)
    if arguments.feedback:
        solutions = arguments.solutions
        written.append(
            write_feedback(group, arguments.folder, arguments.feedback, solutions=solutions)
        )
    print(report(group), *map(printable, written), sep="\n", flush=True)
