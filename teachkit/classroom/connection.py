"""How teachkit's servers reach a kernel: a connection that answers at once."""

import sys
from importlib.metadata import version
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


def warn_of_mismatched_widgets() -> None:
    """pip lets ipywidgets 7 stand beside version 8's JavaScript, which cannot show its controls."""
    if version("ipywidgets").startswith("7.") and not version("jupyterlab-widgets").startswith(
        "1."
    ):
        print(
            "The explorers' controls will not appear, because this ipywidgets is too old for the "
            "jupyterlab-widgets beside it. Stop with Ctrl-C, and run:\n\n"
            f'    "{sys.executable}" -m pip install --upgrade ipywidgets\n',
            file=sys.stderr,
        )


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each message at once.

    Left alone, TCP holds a small message back for up to 40 ms in the hope of more (Nagle's
    algorithm), and a slider waits for the reply to one value before it sends the next.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


SERVER_OPTION = f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection"
