"""Run cells in a new kernel of this Python, and several such jobs side by side."""

import contextlib
import functools
import logging
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import zmq
from ipykernel.kernelspec import KERNEL_NAME, RESOURCES, get_kernel_dict
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from traitlets.config import Config

from teachkit.support.errors import InputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

MOST_SECONDS = 600
CORES = min(os.cpu_count() or 1, 8)
# Without encryption, other accounts on this computer can read what a kernel prints. "auto" uses it
# if the kernel can, but an older jupyter_client, such as Colab's, would then start no kernel.
_CAN_ENCRYPT = zmq.has("curve") and hasattr(AsyncKernelManager, "transport_encryption")
ENCRYPTION = "auto" if _CAN_ENCRYPT else "disabled"

_running: set[AsyncKernelManager] = set()
_stopping = threading.Event()
_silent = logging.Logger("teachkit.kernel", logging.CRITICAL)  # every failure is raised instead


class ThisPython(KernelSpecManager):
    """Run "python3" notebooks in this Python: the user's own kernel may have no teachkit."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == KERNEL_NAME:
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


class Step(NamedTuple):
    """A cell to run, and the place in the source to name if it fails."""

    cell: NotebookNode
    place: str


def execute(steps: list[Step], folder: Path) -> None:
    """Run the cells in a new kernel, and fill in their outputs."""
    with new_kernel(folder) as run:
        for step in steps:
            run(step)


@contextlib.contextmanager
def new_kernel(folder: Path) -> Iterator[Callable[[Step], None]]:
    """Yield a function that runs one cell and fills in its outputs."""
    settings = Config(KernelManager={"transport_encryption": ENCRYPTION})
    manager = AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=ThisPython(), config=settings
    )
    client = NotebookClient(
        v4.new_notebook(),
        km=manager,
        log=_silent,
        timeout=MOST_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR", "--HistoryManager.hist_file=:memory:"],
    )
    # Kernels run side by side, so numpy's own threads would only fight for the cores.
    environment = {"OMP_NUM_THREADS": "1"} | os.environ
    _running.add(manager)
    try:
        with client.setup_kernel(cwd=str(folder), cleanup_kc=True, env=environment):
            yield functools.partial(_run, client)
    finally:
        _running.discard(manager)


def _run(client: NotebookClient, step: Step) -> None:
    if _stopping.is_set():
        raise InputError("Stopped.")
    client.nb.cells.append(step.cell)
    try:
        client.execute_cell(step.cell, len(client.nb.cells) - 1)
    except CellExecutionError as error:
        raise InputError(_failure(step.place, error)) from None
    except CellTimeoutError:
        raise InputError(f"{step.place}: it ran for over {MOST_SECONDS} seconds.") from None
    except DeadKernelError:
        raise InputError(f"{step.place}: Python stopped while running it.") from None


def _failure(place: str, error: CellExecutionError) -> str:
    reason = f"{place}: {error.ename}: {error.evalue}" if place else error.evalue
    if "FileNotFoundError" in reason:
        reason += "\nA data file must lie beside the source, and be named in a cell students see."
    return reason


def side_by_side(
    job: Callable[[Item], Outcome], items: Iterable[Item]
) -> Generator[Outcome, None, None]:
    """Yield each item's outcome, in order. An error or Ctrl-C stops every kernel at once."""
    pool = ThreadPoolExecutor(CORES + 1)  # a kernel spends some of its time waiting
    try:
        yield from pool.map(job, items)
    finally:
        _stopping.set()
        for manager in list(_running):
            if process := getattr(manager.provisioner, "process", None):
                process.send_signal(signal.SIGTERM)
        pool.shutdown(cancel_futures=True)
        _stopping.clear()
