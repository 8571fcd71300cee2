import nbformat
import pytest

from teachkit.authoring.course import own_course, sources_in


@pytest.fixture(params=sources_in(own_course() / "source"), ids=lambda path: path.stem)
def source(request):
    return request.param


@pytest.fixture
def path(source):
    return own_course() / f"{source.stem}.ipynb"


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)
