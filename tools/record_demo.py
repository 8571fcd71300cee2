"""Record the README's animation: the start and the alpha slider, dragged in real JupyterLab.

    python tools/record_demo.py

The animation has one frame for each move of the mouse.
"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))
from tools.browser import handle_centre, jupyterlab  # noqa: E402

TARGET = ROOT / "docs/images/gradient_descent.gif"
# Where along the slider each stroke of the drag ends, and in how many moves.
STROKES = [(0.34, 18), (0.74, 24), (0.782, 4), (0.8, 2), (0.86, 7), (0.75, 9)]
# Before that the start is dragged: to so many pixels from its first place, in so many moves.
START_STROKES = [((20, -190), 16), ((150, -215), 12), ((0, 0), 14)]
POINTER = [(0, 0), (0, 19), (5, 15), (8, 22), (11, 20), (8, 14), (14, 14)]
MOVE_MS, PAUSE_MS = 70, 1100


def record() -> tuple[list[Image.Image], list[int]]:
    """Return the frames, and how long to show each."""
    frames, durations = [], []
    with jupyterlab() as lab:
        cells = ["import teachkit as tk\n\ntk.explore.gradient_descent()"]
        tab = lab.open(lab.write("demo.ipynb", cells), width=1140, height=900)
        tab.run_all()
        page, widget = tab.page, tab.page.locator(".tk-explorer")
        sentence, corner = widget.get_by_role("status"), widget.bounding_box()

        def stroke(start: np.ndarray, end: np.ndarray, moves: int) -> np.ndarray:
            for x, y in np.linspace(start, end, moves + 1)[1:]:
                shown = widget.locator(".tk-picture").get_attribute("data-frame")
                page.mouse.move(x, y)
                page.wait_for_selector(f".tk-picture:not([data-frame='{shown}'])")
                frames.append(Image.open(io.BytesIO(widget.screenshot())).convert("RGB"))
                # A screenshot has no mouse pointer in it.
                arrow = np.add(POINTER, (x - corner["x"], y - corner["y"])).ravel().tolist()
                ImageDraw.Draw(frames[-1]).polygon(arrow, fill="black", outline="white")
                durations.append(MOVE_MS)
            durations[-1] = PAUSE_MS
            print(sentence.text_content())
            return end

        here = origin = np.array(handle_centre(widget))
        page.mouse.move(*here)
        page.mouse.down()
        for offset, moves in START_STROKES:
            here = stroke(here, origin + offset, moves)
        page.mouse.up()

        track = widget.locator(".noUi-base").first.bounding_box()
        knob = widget.get_by_role("slider").first.bounding_box()
        here = np.array([knob["x"] + knob["width"] / 2, track["y"] + 2])
        page.mouse.move(*here)
        page.mouse.down()
        for share, moves in STROKES:
            here = stroke(here, np.array([track["x"] + share * track["width"], here[1]]), moves)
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
