"""How teachkit's servers reach a kernel: the right Python, over a prompt, private connection."""

import sys
from importlib.metadata import version
from typing import Any

import zmq
from ipykernel.kernelspec import KERNEL_NAME, RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import KernelManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

# Without encryption, other accounts on this computer can read what a kernel prints. "auto" uses it
# if the kernel can, but an older jupyter_client, such as Colab's, would then start no kernel.
_CAN_ENCRYPT = zmq.has("curve") and hasattr(KernelManager, "transport_encryption")
ENCRYPTION = "auto" if _CAN_ENCRYPT else "disabled"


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


class ThisPython(KernelSpecManager):
    """Run "python3" notebooks in this Python: the user's own kernel may have no teachkit."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == KERNEL_NAME:
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each message at once.

    Left alone, TCP holds a small message back for up to 40 ms in the hope of more (Nagle's
    algorithm), and a slider waits for the reply to one value before it sends the next.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


SERVER_OPTION = f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection"
