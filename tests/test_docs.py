"""The examples in the README and the manual run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from teachkit.classroom.cli import _parser

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), ROOT / "data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(pattern):
    """Parametrise a test over the pages where a pattern occurs, with what it finds on each."""
    found = {p: re.findall(pattern, p.read_text(encoding="utf-8"), re.S | re.M) for p in PAGES}
    cases = [pytest.param(p, f, id=str(p.relative_to(ROOT))) for p, f in found.items() if f]
    return pytest.mark.parametrize(("page", "found"), cases)


@pages_with(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?")
def test_python_examples_run_and_print_what_is_shown(page, found, tmp_path, monkeypatch, capsys):
    shutil.copy(ROOT / "notebooks" / "seedlings.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for code, shown in found:
        exec(compile(code, page.name, "exec"), namespace)
        printed = capsys.readouterr().out
        if shown and "print(" in code:
            assert printed.split() == shown.split()


@pages_with(r"(?:^|&& )(?:python -m )?teachkit ((?:lab|copy|present|progress)\b[^\n#`]*)")
def test_commands_are_accepted(page, found):
    for command in found:
        assert _parser().parse_args(shlex.split(command)).run


@pages_with(r"\]\((?!https?:|#)([^)#]+)")
def test_links_lead_to_files(page, found):
    assert [target for target in found if not (page.parent / target).exists()] == []
