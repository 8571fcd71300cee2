"""What marking finds out: each student's mark on each question."""

from dataclasses import dataclass, field

from teachkit.marking.files import Place
from teachkit.marking.questions import Question


@dataclass
class Mark:
    """How one question stands for one student."""

    status: str
    """One of "correct", "wrong", "not attempted", "not checked" if set aside, and "written"."""
    mistake: str | None = None
    message: str = ""
    """The diagnosis, or the reason that it was set aside."""
    earned: float | None = None
    """The points that the checker gives to homework. None leaves it to the instructor."""
    work: str = ""
    """The student's code or words."""
    value: str = ""
    """What the code gave, in short."""
    expected: str = ""
    """What the solution gives, in short, where the answer is not right."""
    where: tuple[Place, int] | None = None
    """Its notebook, and the position of its cell."""
    awarded: float | None = None
    """The points that the instructor typed in the sheet."""
    comment: str = ""

    @property
    def points(self) -> float | None:
        return self.earned if self.awarded is None else self.awarded


@dataclass
class Student:
    """One student's marks, by the question's column in the report."""

    name: str
    id: str = ""
    late: bool = False
    marks: dict[str, Mark] = field(default_factory=dict)
    handed_in: dict[str, list[Place]] = field(default_factory=dict)
    """The notebooks of each homework."""
    numbers: dict[str, set[str]] = field(default_factory=dict)
    """What they gave as their own number, in each homework with individual data."""

    def status(self, column: str) -> str:
        """Return a mark's status, or "not attempted" if there is none."""
        return self.marks[column].status if column in self.marks else "not attempted"


@dataclass
class Class:
    """The students, what they were set, and a sentence on each thing that needs a look."""

    students: list[Student]
    questions: list[Question]
    notes: list[str]
    homeworks: list[str] = field(default_factory=list)
    """The lessons that count as homework."""
    file_names: dict[Place, Place] = field(default_factory=dict)
    """Each notebook's path from the part that names its student."""

    def questions_of(self, homework: str) -> list[Question]:
        """Return what a homework sets."""
        return [each for each in self.questions if each.lesson == homework and not each.retired]

    def out_of(self, homework: str) -> float:
        """Return a homework's full marks."""
        return sum(each.points for each in self.questions_of(homework))

    def total(self, student: Student, homework: str) -> float | None:
        """Return a student's points, or None if they handed in nothing or a mark is still open."""
        if homework not in student.handed_in:
            return None
        points = [student.marks[each.column].points for each in self.questions_of(homework)]
        return None if None in points else sum(each or 0 for each in points)
