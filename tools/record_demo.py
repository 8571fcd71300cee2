"""Record the README's animation: the alpha slider being dragged in real JupyterLab.

    python tools/record_demo.py

The animation has one frame for each move of the mouse.
"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))
from tools.browser import jupyterlab  # noqa: E402

TARGET = ROOT / "docs/images/gradient_descent.gif"
# Where along the slider each stroke of the drag ends, and in how many moves.
STROKES = [(0.34, 18), (0.74, 24), (0.782, 8), (0.797, 3), (0.86, 7), (0.75, 9)]
MOVE_MS, PAUSE_MS = 70, 1100


def record() -> tuple[list[Image.Image], list[int]]:
    """Return the frames, and how long to show each."""
    frames, durations = [], []
    with jupyterlab() as lab:
        cells = ["import teachkit as tk\n\ntk.explore.gradient_descent()"]
        tab = lab.open(lab.write("demo.ipynb", cells), width=1140, height=900)
        tab.run_all()
        page, widget = tab.page, tab.page.locator(".tk-explorer")
        track = widget.locator(".noUi-base").first.bounding_box()
        handle = widget.get_by_role("slider").first
        handle.hover()
        page.mouse.down()
        here = (handle.bounding_box()["x"] + 8 - track["x"]) / track["width"]
        for end, moves in STROKES:
            for share in np.linspace(here, end, moves + 1)[1:]:
                page.mouse.move(track["x"] + share * track["width"], track["y"])
                page.wait_for_function(
                    """() => document.querySelector('.tk-sentence').textContent
                        .includes(`: ${document.querySelector('.widget-readout').textContent} `)"""
                )
                frames.append(Image.open(io.BytesIO(widget.screenshot())).convert("RGB"))
                durations.append(MOVE_MS)
            here, durations[-1] = end, PAUSE_MS
        tab.close()
    return frames, durations


if __name__ == "__main__":
    frames, durations = record()
    # With one palette for all frames, the pixels that stay the same cost nothing.
    palette = Image.fromarray(np.vstack(frames[::8])).quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    TARGET.parent.mkdir(exist_ok=True)
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(f"{TARGET.name}: {len(frames)} frames, {TARGET.stat().st_size / 1e6:.2f} MB")
