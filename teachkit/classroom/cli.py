"""The `teachkit` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from teachkit.classroom.course import EDITIONS, keys_of, own_course
from teachkit.support.errors import InputError, counted

DEFAULT_FOLDER = "~/teachkit-course"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows cannot hold every name, or Greek letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"teachkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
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
    lab.set_defaults(run=_lab, edition="student")

    copy = commands.add_parser("copy", help="copy the course; files already there are kept")
    copy.add_argument("folder", type=_path)
    copy.add_argument(
        "--edition",
        choices=[*EDITIONS, "source"],
        default="student",
        help="solved has the answers filled in; handout has no solutions; source is to edit",
    )
    _add_course_option(copy)
    copy.set_defaults(run=_copy)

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
    build.add_argument("--homework", action="store_true", help="give students no solution or key")
    build.set_defaults(run=_build)

    present = commands.add_parser("present", help="show the explorers without code, to a class")
    present.add_argument("explorer", nargs="?", help="such as gradient_descent; default: a menu")
    _add_server_options(present)
    present.set_defaults(run=_present)

    progress = commands.add_parser("progress", help="see who has solved what, and who is stuck")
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
    progress.set_defaults(run=_progress)
    return parser


def _add_course_option(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--course", type=_path, metavar="FOLDER", help="a built course; default: teachkit's own"
    )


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

    added, unchanged, different = copy_course(arguments.folder, arguments.edition, arguments.course)
    print(f"Copied {counted(len(added), 'file')} to {arguments.folder}")
    if unchanged:
        print(f"Kept {counted(len(unchanged), 'file')} already there and up to date.")
    if different:
        print(f"Kept your own version of {counted(len(different), 'file')}:")
        print(*(f"  {name}" for name in different), sep="\n")
        print("For a fresh copy of one, rename yours and run this command again.")


def _build(arguments: argparse.Namespace) -> None:
    from teachkit.classroom.building import build_all

    for line in build_all(arguments.sources, arguments.out, homework=arguments.homework):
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
    from teachkit.classroom.progress import report, write_csv
    from teachkit.classroom.students import read_class

    group = read_class(arguments.folder, arguments.course)
    print(report(group))
    if arguments.csv:
        write_csv(group, arguments.csv)
        print(f"Wrote {arguments.csv}")
