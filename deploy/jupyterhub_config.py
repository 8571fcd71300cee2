"""JupyterHub for a class: every student gets a copy of the course, and keeps their work.

Students log in with their accounts on this machine. docs/classroom.md has the steps.
"""

import sys

c = get_config()  # noqa: F821 (JupyterHub provides it)

# The Python that has teachkit. Every student must be able to read and run it.
PYTHON = sys.executable
COURSE = "teachkit-course"

# Who may log in, and where. Passwords need HTTPS, so only a proxy on this machine can connect.
c.PAMAuthenticator.allowed_groups = {"students"}
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The copy is made by the student's own account, never by root. It adds only the files that are
# missing, so it is safe at every start. If it fails, the student can still reach their work.
c.Spawner.cmd = [
    "/bin/sh",
    "-c",
    # -P: a student's own random.py or numpy.py must not stop their server from starting.
    f'"$0" -P -m teachkit copy "$HOME/{COURSE}"; exec "$0" -P -m jupyterhub.singleuser "$@"',
    PYTHON,
]
c.Spawner.default_url = f"/lab/tree/{COURSE}/00_start_here.ipynb"
c.Spawner.args = [
    # Students share this machine's loopback, where a kernel's output is otherwise open to all.
    "--MappingKernelManager.transport_encryption=auto",
    # A reopened notebook shows each explorer's still picture, and not an error.
    "--ContentsManager.pre_save_hook=teachkit.stills.before_saving",
    # Sliders answer sooner when each message is sent at once, as under `teachkit lab`.
    "--ServerApp.kernel_websocket_connection_class=teachkit.classroom.connection.PromptConnection",
    # Free the memory of a notebook that has been closed and idle for an hour.
    "--MappingKernelManager.cull_idle_timeout=3600",
]

# The course's matrices are small, and a thread for each core in each kernel only gets in the way.
c.Spawner.environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

# A whole class logs in within the same minute.
c.Spawner.http_timeout = 300
