"""Compare what a browser has painted with matplotlib's own picture."""

import base64
import io

import numpy as np
from PIL import Image, ImageFilter

PIXELS = "picture => [...picture.children].map(canvas => canvas.toDataURL())"
SAME = 35  # the most that two drawings of one picture may differ by, out of 255


def pixels(widget):
    return widget.locator(".tk-picture").evaluate(PIXELS)


def difference(widget, still):
    """Return the largest local difference between the canvases and a PNG, from 0 to 255."""
    panels = [Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))) for url in pixels(widget)]
    still = Image.open(io.BytesIO(still)).convert("RGB")
    tall = [panel.convert("RGB").resize((panel.width, panels[0].height)) for panel in panels]
    joined = Image.fromarray(np.hstack(tall)).resize(still.size)
    # Blurring forgives different smoothing of edges and letters, but not a missing line.
    blurred = (image.filter(ImageFilter.GaussianBlur(4)) for image in (joined, still))
    return np.abs(np.subtract(*(np.asarray(image, dtype=int) for image in blurred))).max()
