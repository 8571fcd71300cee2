import pytest

from tests.marking.classes import Instructor


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    return Instructor(tmp_path_factory.mktemp("homework")).write().build("--homework")


@pytest.fixture
def instructor(built_once, tmp_path):
    return built_once.copied_to(tmp_path)
