"""Save a live widget as its still picture, which is all that a reader with no kernel can show.

Hubs name `teachkit.stills.before_saving` in their own configuration files, so it must not move.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Remove each output's pointer to a widget, which dies with the kernel.

    Left in, it makes a reopened notebook say "Error displaying widget: model not found".
    """
    if "widgets" in notebook.get("metadata", ()):  # the user chose to save the widgets' state
        return
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's `pre_save_hook`."""
    if model.get("type") == "notebook":
        drop_widget_views(model["content"])
