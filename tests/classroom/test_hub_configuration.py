"""What deploy/jupyterhub_config.py asks of each student's server."""

from pathlib import Path

from jupyter_server.serverapp import ServerApp
from traitlets.config.loader import PyFileConfigLoader

from teachkit.classroom.connection import PromptConnection


def test_a_students_server_gets_the_prompt_connection():
    hub = PyFileConfigLoader("jupyterhub_config.py", str(Path(__file__).parents[2] / "deploy"))
    server = ServerApp()
    server.parse_command_line(hub.load_config().Spawner.args)
    assert server.kernel_websocket_connection_class is PromptConnection
