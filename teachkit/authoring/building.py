"""`teachkit build`: turn sources into student notebooks and their keys."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import nbformat
from tqdm import tqdm

from teachkit.atomic_files import atomic_write
from teachkit.authoring import course, numbering
from teachkit.authoring.data_files import carry, data_files
from teachkit.authoring.earlier_keys import keep_earlier
from teachkit.authoring.editions import finished, lay_out
from teachkit.authoring.kernel import side_by_side
from teachkit.authoring.key_making import Job, make_key, require_homework
from teachkit.authoring.outlining import individual_number
from teachkit.authoring.source import read_source
from teachkit.checking.code import digest
from teachkit.checking.fingerprints import of_file
from teachkit.checking.keys import SUFFIX, Key
from teachkit.support.errors import InputError, counted


class Plan(NamedTuple):
    """A source, where it is to go, and the key that an earlier build left there."""

    source: Path
    out: Path
    job: Job
    earlier: Key | None

    @property
    def notebook(self) -> Path:
        return self.out / f"{self.job.name}.ipynb"

    @property
    def key_path(self) -> Path:
        return course.key_path(self.out, self.job.name, homework=self.job.homework)

    def built_from(self) -> str:
        """Return a digest of everything that the key depends on, and of the notebook beside it."""
        files = [of_file(path) for path in [self.source, self.notebook, *self.job.files.values()]]
        facts = [files, list(self.job.files), self.job.homework, version("teachkit")]
        return digest(repr(facts), 12)

    def is_done(self) -> bool:
        """Say whether an earlier build has already made the same."""
        if self.earlier is None or self.earlier.built_from != self.built_from():
            return False
        has_data = all((self.out / name).is_file() for name in self.job.files)
        return self.key_path.is_file() and has_data and not _changed_files(self)


def build_all(
    paths: list[Path], out: Path | None, *, homework: bool | None = None, force: bool = False
) -> Iterator[str]:
    """Build each source, or each one in a folder, and yield lines on what was done.

    With `homework=None`, each lesson stays what it was.
    """
    sources = [
        each for path in paths for each in (course.sources_in(path) if path.is_dir() else [path])
    ]
    if not sources:
        raise InputError(f"There is no source in {paths[0]}: no .py file of # %% cells, or .ipynb.")
    plans = [plan_for(source, out or default_out(source), homework) for source in sources]
    for plan in plans:
        _require_replaceable(plan, plans)
        _require_own_data(plan, plans)
    waiting = [plan for plan in plans if force or not plan.is_done()]
    made = side_by_side(lambda plan: make_key(plan.job), waiting)
    with tqdm(total=len(waiting), unit=" lessons", leave=False, disable=None) as bar:
        try:
            for plan, (key, outputs) in zip(waiting, made, strict=True):
                _write(plan, key, finished(lay_out(plan.job.lesson, key, outputs), key.notebook))
                bar.clear()
                yield _described(plan, key)
                bar.update()
        finally:
            made.close()
    if len(plans) > len(waiting):
        yield f"{counted(len(plans) - len(waiting), 'notebook')} needed no change."
    yield from _loose_ends(plans, whole_course=all(path.is_dir() for path in paths))


def default_out(source: Path) -> Path:
    """Return the folder above one that is called source, or else one called built."""
    return source.parent.parent if source.parent.name == "source" else source.parent / "built"


def plan_for(source: Path, out: Path, homework: bool | None = None) -> Plan:
    """Read a source, and refuse it for all that can be seen without running it."""
    lesson = read_source(source)
    numbering.number(lesson, source.stem)
    earlier = _keys_by_name(out).get(source.stem)
    if homework is None:
        private = course.key_path(out, source.stem, homework=True)
        homework = earlier.homework if earlier else private.is_file()
    if homework:
        require_homework(lesson, source.name)
    elif individual_number(lesson):
        raise InputError(
            f"{source.name} has individual data, which only homework can have. Add --homework."
        )
    return Plan(
        source, out, Job(source.stem, lesson, data_files(lesson, source), homework), earlier
    )


def _keys_by_name(out: Path) -> dict[str, Key]:
    return {key.notebook: key for key in course.current_keys(out).values()}


def _write(plan: Plan, key: Key, notebook: nbformat.NotebookNode) -> None:
    replaced = {str(of_file(plan.out / name)) for name in _changed_files(plan)}
    replaced |= set(plan.earlier.replaced if plan.earlier else ())
    private = course.key_path(plan.out, key.notebook, homework=True)
    keep_earlier(private, key, plan.out)
    if key.outline.individual:
        kept = plan.job.files | {plan.source.name: plan.source}
        carry(kept, course.kept_source(plan.out, key))
    carry(plan.job.files, plan.out)
    atomic_write(plan.notebook, (nbformat.writes(notebook) + "\n").encode())
    key = replace(key, built_from=plan.built_from(), replaced=sorted(replaced))
    atomic_write(plan.key_path, key.to_text().encode())
    # An earlier key left among the students' files would give homework's answers away.
    public = course.key_path(plan.out, key.notebook, homework=False)
    for other in {private, public, plan.out / f"{key.notebook}{SUFFIX}"} - {plan.key_path}:
        other.unlink(missing_ok=True)


def _described(plan: Plan, key: Key) -> str:
    found = counted(len(key.exercises), "exercise")
    if not key.homework:
        return f"Built {plan.notebook}, with {found}\n  and {plan.key_path}"
    if key.written:
        found += f" and {counted(len(key.written), 'written question')}"
    points = sum(each.points for each in key.exercises) + sum(each.points for each in key.written)
    return (
        f"Built {plan.notebook} as homework, with {found}, out of {points:g}\n"
        f"  and {plan.key_path} (keep this from students)"
    )


def _loose_ends(plans: list[Plan], *, whole_course: bool) -> Iterator[str]:
    """Name the links that lead nowhere, and the notebooks that no longer have a source."""
    folders = {plan.source.parent for plan in plans}
    sources = {path.stem for folder in folders for path in course.sources_in(folder)}
    for out in sorted({plan.out for plan in plans}):
        built = _keys_by_name(out).keys()
        for plan in plans:
            if plan.out == out:
                targets = sources if whole_course else sources | built
                yield from numbering.dead_links(plan.job.lesson, targets)
        for name in sorted(built - sources):
            yield f"The course still has {out / name}.ipynb. To drop it, delete that file."


def _require_replaceable(plan: Plan, plans: list[Plan]) -> None:
    """Replace only what an earlier build wrote, and nobody has worked in since."""
    target = plan.notebook
    if [each.notebook for each in plans].count(target) > 1:
        raise InputError(f"Two sources would both make {target.name}. Rename or remove one.")
    if not target.exists():
        return
    if target.samefile(plan.source):
        raise InputError(
            f"The notebook would replace its source, {plan.source}. Give another --out."
        )
    if not course.is_untouched(target):
        raise InputError(
            f"{target} is not as a build left it, and may hold someone's work. Move or delete "
            "it, or give another --out."
        )


def _changed_files(plan: Plan) -> list[str]:
    """Return the data files that the course already has, but with other content."""
    return [
        name
        for name, path in plan.job.files.items()
        if (plan.out / name).is_file() and (plan.out / name).read_bytes() != path.read_bytes()
    ]


def _require_own_data(plan: Plan, plans: list[Plan]) -> None:
    """Replace a data file only if a build put it there, and no other lesson needs it as it is."""
    together = {each.job.name: each for each in plans if each.out == plan.out}
    for other in together.values():
        for name in plan.job.files.keys() & other.job.files.keys():
            if plan.job.files[name].read_bytes() != other.job.files[name].read_bytes():
                raise InputError(
                    f"{plan.source.name} and {other.source.name} each have their own {name}, and "
                    "a course can hold only one. Rename one of the two files."
                )
    for name in _changed_files(plan):
        users = [key.notebook for key in _keys_by_name(plan.out).values() if name in key.files]
        if not users:
            raise InputError(
                f"{plan.out / name} is not the file of that name beside the source, and no build "
                "put it there. Move or delete it, or give another --out."
            )
        if others := [each for each in users if each not in together]:
            raise InputError(
                f"The course's {name} is not the one beside {plan.source.name}, and {others[0]} "
                "uses it. If it has been corrected, build both lessons in one command. If it is "
                "other data, rename it."
            )
