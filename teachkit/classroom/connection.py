"""A connection from browser to kernel that lets a slider update as fast as the screen does."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each message at once.

    Left alone, TCP holds a small message back for up to 40 ms in the hope of more (Nagle's
    algorithm), and a slider waits for the reply to one value before it sends the next.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


SERVER_OPTION = f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection"
