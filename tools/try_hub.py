"""Try deploy/jupyterhub_config.py on a real JupyterHub, on loopback, and measure its memory.

    python tools/try_hub.py [--students 10]

The test accounts log in, run notebook 04 at the same time and save it. One then loses a notebook
and starts again, to show that missing files arrive and saved work stays. The accounts exist only
in the hub's database, in a temporary folder, and everything stops within fifteen minutes.
Needs Linux, the `hub` extra, and configurable-http-proxy on PATH.
"""

import argparse
import contextlib
import json
import secrets
import shutil
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import psutil
import requests
import websocket
from jupyter_client.session import Session

from teachkit.authoring.editions import derive
from teachkit.marking.marks import read_class

CONFIGURATION = Path(__file__).resolve().parent.parent / "deploy" / "jupyterhub_config.py"
LESSON = "04_gradient_descent"
NOTEBOOK = f"teachkit-course/{LESSON}.ipynb"
MOST_SECONDS = 840
MOST_STUDENTS = 50
OUTPUTS = ("execute_result", "display_data", "stream")
# Only the login, the accounts and the ports differ from what is shipped.
TRIAL = """
load_subconfig({shipped!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.Authenticator.allowed_users = set({names!r})
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.args += ["--allow-root"]
"""


def wait_until(condition: Callable[[], object]) -> None:
    """Wait with no limit of its own: when time runs out the hub stops, and requests fail."""
    while not condition():
        time.sleep(0.5)


class Student:
    """One account, doing over HTTP what a student's browser does."""

    def __init__(self, hub: str, name: str) -> None:
        self.hub, self.name = hub, name
        self.home = f"{hub}/user/{name}"
        self.http = requests.Session()
        self.http.trust_env = False  # loopback needs no proxy

    def call(self, method: str, path: str, **options: object) -> requests.Response:
        """Send a request to the student's server, or to the hub if the path starts with /hub."""
        url, scope = (self.hub, "/hub/") if path.startswith("/hub") else (self.home, "/user/")
        guards = [c.value for c in self.http.cookies if c.name == "_xsrf" and scope in c.path]
        headers = {"X-XSRFToken": guards[-1]} if guards else {}
        response = self.http.request(method, url + path, headers=headers, timeout=300, **options)
        response.raise_for_status()
        return response

    def log_in(self, password: str) -> None:
        self.call("GET", "/hub/login")
        self.call("POST", "/hub/login", data={"username": self.name, "password": password})
        self.arrive()

    def arrive(self) -> None:
        """Start the server, and follow the hub to the course's first page."""
        self.call("GET", "/hub/spawn")
        wait_until(lambda: self.server().get("ready"))
        landing = self.call("GET", "/").url
        assert "/lab/tree/teachkit-course/00_start_here.ipynb" in landing, landing

    def server(self) -> dict:
        return self.call("GET", "/hub/api/user").json().get("servers", {}).get("", {})

    def run_notebook(self) -> None:
        """Fill in the solutions, run every cell and save. The kernel is left running."""
        stored = self.call("GET", f"/api/contents/{NOTEBOOK}").json()["content"]
        notebook = derive(nbformat.from_dict(stored), "solved")
        session = {"path": NOTEBOOK, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.call("POST", "/api/sessions", json=session).json()["kernel"]["id"]
        url = f"{self.home}/api/kernels/{kernel}/channels"
        cookie = self.http.prepare_request(requests.Request("GET", url)).headers["Cookie"]
        channel = websocket.create_connection(
            url.replace("http", "ws", 1), cookie=cookie, timeout=300, http_no_proxy=["127.0.0.1"]
        )
        with contextlib.closing(channel):
            for cell in notebook.cells:
                if cell.cell_type == "code":
                    cell.outputs = list(execute(channel, cell.source))
        self.call(
            "PUT", f"/api/contents/{NOTEBOOK}", json={"type": "notebook", "content": notebook}
        )

    def restart(self) -> None:
        self.call("DELETE", f"/hub/api/users/{self.name}/server")
        wait_until(lambda: not self.server())
        self.arrive()


def execute(channel: websocket.WebSocket, code: str) -> Iterator[nbformat.NotebookNode]:
    """Run code in a kernel and yield its outputs."""
    request = Session().msg("execute_request", {"code": code, "silent": False})
    channel.send(json.dumps(request | {"channel": "shell"}, default=str))
    while True:
        frame = channel.recv()
        if isinstance(frame, bytes):  # an explorer's picture
            continue
        message = json.loads(frame)
        if message["parent_header"].get("msg_id") != request["msg_id"]:
            continue
        if message["msg_type"] == "error":
            raise RuntimeError(f"{code}\nfailed with {message['content']['evalue']}")
        if message["msg_type"] in OUTPUTS:
            yield nbformat.v4.output_from_msg(message)
        if message["content"].get("execution_state") == "idle":
            return


@contextlib.contextmanager
def jupyterhub(
    folder: Path, names: list[str], password: str
) -> Iterator[tuple[str, psutil.Process]]:
    """Start a hub; afterwards stop it and everything that it started."""
    with contextlib.ExitStack() as stack:
        free = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [each.getsockname()[1] for each in free]
    settings = TRIAL.format(
        shipped=str(CONFIGURATION),
        ports=ports,
        password=password,
        names=names,
        homes=str(folder / "homes"),
    )
    (folder / "trial.py").write_text(settings, encoding="utf-8")
    url, log = f"http://127.0.0.1:{ports[0]}", folder / "hub.log"
    with log.open("wb") as output:
        command = [sys.executable, "-m", "jupyterhub", "-f", "trial.py"]
        # Its own session, so that Ctrl-C does not orphan its children before they are listed.
        hub = psutil.Popen(
            command, cwd=folder, stdout=output, stderr=output, start_new_session=True
        )

    def is_up() -> bool:
        if hub.poll() is not None:
            raise RuntimeError("JupyterHub stopped; its log is above.")
        with contextlib.suppress(requests.RequestException):
            return Student(url, "").call("GET", "/hub/health").ok
        return False

    try:
        wait_until(is_up)
        yield url, hub
    except BaseException:
        print(log.read_text(encoding="utf-8")[-4000:], file=sys.stderr)
        raise
    finally:
        if hub.poll() is None:
            started = [hub, *hub.children(recursive=True)]
            hub.terminate()
            for process in psutil.wait_procs(started, timeout=45)[1]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()


def report_memory(hub: psutil.Process) -> None:
    """Print resident memory, and the part of it that no other process shares."""
    parts = {"Hub and proxy": [], "A student's server": [], "A student's kernel": []}
    for process in [hub, *hub.children(recursive=True)]:
        command = process.cmdline()
        part = 2 if "ipykernel_launcher" in command else "jupyterhub.singleuser" in command
        list(parts.values())[part].append(process.memory_full_info())
    print("| Part | Resident, MB | Not shared, MB |\n|---|---|---|")
    for part, sizes in parts.items():
        each = 1e6 * (1 if part == "Hub and proxy" else len(sizes))
        resident, own = sum(size.rss for size in sizes), sum(size.uss for size in sizes)
        print(f"| {part} | {resident / each:.0f} | {own / each:.0f} |")


def trial(folder: Path, count: int) -> None:
    names, password = [f"student{n:02}" for n in range(1, count + 1)], secrets.token_hex(24)
    pool = ThreadPoolExecutor(count)
    with jupyterhub(folder, names, password) as (url, hub):
        students = [Student(url, name) for name in names]
        steps = {"logged in": lambda s: s.log_in(password), f"ran {LESSON}": Student.run_notebook}
        for step, action in steps.items():
            start = time.monotonic()
            list(pool.map(action, students))
            print(f"{count} students {step} in {time.monotonic() - start:.0f} s.", flush=True)
        report_memory(hub)
        seconds = [sum(each.cpu_times()[:4]) for each in hub.children(recursive=True)]
        print(f"Processor time for each student: {sum(seconds) / count:.0f} s.")

        work = folder / "homes" / names[0] / NOTEBOOK
        saved, missing = work.read_bytes(), work.with_name("01_multiple_regression.ipynb")
        missing.unlink()
        students[0].restart()
        assert work.read_bytes() == saved and missing.exists()
        print("After a restart, saved work was kept and a missing notebook was added.")

    group = read_class(folder / "homes")
    read, notes = group.students, group.notes
    columns = [each.column for each in group.questions if each.lesson == LESSON]
    statuses = {student.status(column) for student in read for column in columns}
    assert (len(read), notes, statuses) == (count, [], {"correct"}), (notes, statuses)
    print(f"teachkit progress finds every exercise of {LESSON} solved by all {count}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Try the JupyterHub configuration on loopback.")
    parser.add_argument(
        "--students", type=int, default=10, choices=range(1, MOST_STUDENTS + 1), metavar="N"
    )
    count = parser.parse_args().students
    if shutil.which("configurable-http-proxy") is None:
        sys.exit("JupyterHub needs its proxy: npm install -g configurable-http-proxy")
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The trial ran out of time."))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("The trial was stopped."))
    signal.alarm(MOST_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        trial(Path(folder), count)


if __name__ == "__main__":
    main()
