"""Open a copy of the course in JupyterLab, for this computer only."""

import secrets
from pathlib import Path
from urllib.parse import quote

from jupyterlab.labapp import LabApp

from teachkit.authoring import kernel
from teachkit.classroom import connection
from teachkit.stills import before_saving


def open_lab(folder: Path, first: str, *, port: int | None, browser: bool) -> None:
    """Serve the folder on localhost, with a token, until Ctrl-C. Open its first notebook."""
    options = [
        "--ServerApp.ip=127.0.0.1",
        # Each of these may be set to somewhere else in the user's own Jupyter settings.
        *(
            f"--{owner}.{setting}={folder}"
            for owner in ("ServerApp", "FileContentsManager")
            for setting in ("root_dir", "preferred_dir")
        ),
        "--ServerApp.answer_yes=True",  # one Ctrl-C stops it, with no question
        f"--ServerApp.kernel_spec_manager_class={kernel.__name__}.ThisPython",
        "--ServerApp.allow_root=True",  # containers often have no other user
        f"--ServerApp.open_browser={browser}",
        f"--LabApp.default_url=/lab/tree/{quote(first)}",
        connection.SERVER_OPTION,
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        f"--MappingKernelManager.transport_encryption={kernel.ENCRYPTION}",
        *([] if port is None else [f"--ServerApp.port={port}"]),
    ]
    server = LabApp.initialize_server(argv=options)
    server.contents_manager.register_pre_save_hook(before_saving)
    identity = server.identity_provider
    if not identity.auth_enabled:  # switched off in the user's own Jupyter settings
        identity.token, identity.token_generated = secrets.token_hex(24), True
    connection.warn_of_mismatched_widgets()
    server.start()
