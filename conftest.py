"""Settings for all tests, the doctests and the notebooks."""

import os

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import teachkit as tk

matplotlib.use("agg")
# Workers and kernels run side by side, so their BLAS threads would only fight for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


@pytest.fixture
def trees():
    return tk.load("trees")


@pytest.fixture
def penguins():
    return tk.load("penguins")
