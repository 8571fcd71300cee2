"""Time every slider and handle, from mouse event to final pixels, in JupyterLab and on a slide.

    python benchmarks/sliders.py [--rounds N] [--as-teachkit-lab] [EXPLORER ...]

prints Markdown tables of ratios to a text-only widget, to `interact` and to bqplot. The
contenders take turns in one notebook, so a busy machine slows them all alike.
"""

import argparse
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator
from tqdm import tqdm

import teachkit as tk
from teachkit.classroom.connection import SERVER_OPTION
from teachkit.explore import NAMES

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
from tools.browser import NOTEBOOK, Lab, Tab, handle_centre, jupyterlab  # noqa: E402
from tools.slide_browser import turn_to_explorer  # noqa: E402

PEERS = {"text only": "text_only()", "interact": "with_interact()", "bqplot": "with_bqplot()"}
PLACES = (0.25, 0.65, 0.35, 0.75, 0.45, 0.85, 0.15, 0.55)  # along a slider, in each round
DRAG_SECONDS, DRAG_SWEEPS = 1, 3
SLOW_ROUNDS = 2  # for what takes far longer than a slider
CALLS = {name: f"tk.explore.{name}()" for name in NAMES}
# These open after only a few steps, which would flatter them.
CALLS["optimisers"] = "opened_on(tk.explore.optimisers(), 'The race')"
CALLS["scaling"] = "opened_on(tk.explore.scaling(), 'Raw: stuck')"
CALLS["own_gradient"] = "tk.explore.gradient_descent(gradient=my_gradient)"
SAVED, SLIDE = "saved_page", "slide"
EVERY = [*CALLS, SAVED, SLIDE]
CLOCK = (HERE / "slider_clock.js").read_text(encoding="utf-8")


@dataclass
class Contender:
    """One control in one cell, and what has been measured of it."""

    name: str
    label: str
    output: Locator
    control: Locator
    delays: list[float] = field(default_factory=list)
    frames: list[int] = field(default_factory=list)


def grab(control: Locator) -> Callable[[float], None]:
    """Press on a slider or a handle, and return a function that moves it a share of its way."""
    page = control.page
    if control.evaluate("node => node.matches('.tk-handle')"):
        x, y = handle_centre(control.locator(".."))
        page.mouse.move(x, y)
        page.mouse.down()
        return lambda share: page.mouse.move(x + 120 * (share - 0.5), y - 60 * share)
    control.get_by_role("slider").hover()
    track = control.locator(".noUi-base, input").bounding_box()
    page.mouse.down()
    height = track["y"] + track["height"] / 2
    return lambda share: page.mouse.move(track["x"] + share * track["width"], height)


def time_moves(contender: Contender, *, drag: bool) -> None:
    """Hold a slider or a handle, jump it about, and perhaps sweep it to and fro."""
    # The clock is in the output's own frame, which on a slide is not the page's.
    frame = contender.output.element_handle().owner_frame()
    watch = "output => clock.watch(output)"
    contender.output.evaluate(watch)
    move = grab(contender.control)
    move(0.05)
    frame.evaluate("clock.rest()")
    contender.output.evaluate(watch)
    for place in PLACES:
        time.sleep(random.uniform(0, 1 / 60))  # so that no contender is in step with the screen
        move(place)
        contender.delays.append(frame.evaluate("clock.settle()"))
    if drag:
        start = time.perf_counter()
        elapsed = 0.0
        while elapsed < DRAG_SECONDS:
            move(0.05 + 0.9 * abs(elapsed / DRAG_SECONDS * DRAG_SWEEPS % 2 - 1))
            elapsed = time.perf_counter() - start
        contender.frames.append(frame.evaluate("clock.pictures()"))
        frame.evaluate("clock.rest()")
    frame.page.mouse.up()
    # Leave the cell as it was found, so that each control is timed on the opening picture.
    for reset in contender.output.get_by_role("button", name="Reset").all():
        reset.click()


def time_buttons(tab: Tab, contender: Contender) -> None:
    """Press each of a row of buttons, for an explorer that has no slider."""
    buttons = contender.control.get_by_role("button").all()
    for button in 2 * [*buttons[1:], buttons[0]]:
        button.hover()
        tab.page.mouse.down()
        contender.output.evaluate("output => clock.watch(output)")
        time.sleep(random.uniform(0, 1 / 60))
        tab.page.mouse.up()
        contender.delays.append(tab.page.evaluate("clock.settle()"))


def time_opening(tab: Tab, cell: int, output: Locator) -> float:
    """Run a cell again, and return the milliseconds until its picture is on the screen."""
    tab.page.evaluate(f"cell => {{ ({NOTEBOOK}).content.activeCellIndex = cell }}", cell)
    output.evaluate("output => clock.showOnly(output)")
    tab.command("notebook:clear-cell-output")
    return output.evaluate(
        """output => {
            clock.watch(output);
            jupyterapp.commands.execute('notebook:run-cell');
            return clock.settle();
        }"""
    )


def contenders_in(name: str, output: Locator) -> list[Contender]:
    """Return a cell's sliders and handles, or its buttons if it has neither."""
    found = []
    for control in output.locator(".widget-slider, .tk-slider").all():
        label = "" if name in PEERS else control.locator("> :first-child").text_content()
        found.append(Contender(name, label, output, control))
    for control in output.locator(".tk-handle:visible").all():
        label = f"drag: {control.get_attribute('aria-label').split(':')[0].lower()}"
        found.append(Contender(name, label, output, control))
    if not found:
        buttons = output.locator(".widget-toggle-buttons")
        found.append(Contender(name, "buttons", output, buttons))
    return found


def saved_page(lab: Lab) -> Locator:
    """Save the learning-rate demo, and open it from its file."""
    file = tk.explore.gradient_descent().save(lab.folder / "demo.html")
    print(f"The saved demo is {file.stat().st_size / 1e6:.1f} MB.\n")
    page = lab.browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(file.as_uri())
    page.wait_for_selector(".tk-picture[data-frame]")
    page.evaluate(CLOCK)
    return page.locator("main")


def slide(lab: Lab) -> Locator:
    """Make the deck on gradient descent, and open it from its file at the explorer's slide."""
    command = [sys.executable, HERE.parent / "tools/build_slides.py", "04", "--out", lab.folder]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    page = lab.browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto((lab.folder / "04_gradient_descent.html").as_uri())
    explorer = turn_to_explorer(page)
    explorer.evaluate(CLOCK)
    return explorer


def measure(
    names: list[str], rounds: int, options: list[str]
) -> tuple[list[Contender], dict[str, list[float]]]:
    cells = PEERS | {name: CALLS[name] for name in names if name in CALLS}
    with jupyterlab(*options) as lab:
        shutil.copy(HERE / "slider_peers.py", lab.folder)
        setup = "import teachkit as tk\nfrom slider_peers import *"
        tab = lab.open(lab.write("sliders.ipynb", [setup, *cells.values()]))
        tab.run_all()
        tab.page.evaluate(CLOCK)
        outputs = dict(zip(cells, tab.page.locator(".jp-Cell-outputArea").all()[1:], strict=True))
        if SAVED in names:
            outputs[SAVED] = saved_page(lab)
        if SLIDE in names:
            outputs[SLIDE] = slide(lab)
        contenders = [c for name, output in outputs.items() for c in contenders_in(name, output)]

        # The machine's speed drifts, so the order is shuffled and text only has many turns.
        floor, *others = contenders
        schedule = []
        for turn in range(rounds):
            players = [c for c in others if c.name not in PEERS or turn < SLOW_ROUNDS]
            random.shuffle(players)
            for k in range(0, len(players), 6):
                schedule += [(turn, c) for c in (floor, *players[k : k + 6])]
        for turn, contender in tqdm(schedule, disable=None):
            contender.output.evaluate("output => clock.showOnly(output)")
            if contender.label == "buttons":
                time_buttons(tab, contender)
            else:
                time_moves(contender, drag=turn % 5 == 0)
        openings = {name: [] for name in cells if name not in PEERS}
        for name in SLOW_ROUNDS * list(openings):
            openings[name].append(time_opening(tab, 1 + list(cells).index(name), outputs[name]))
        if tab.errors:
            raise RuntimeError(f"The page reported errors: {tab.errors}")
    return contenders, openings


def report(contenders: list[Contender], openings: dict[str, list[float]]) -> None:
    text, interact, bqplot = (median(peer.delays) for peer in contenders[: len(PEERS)])
    most_frames = median(contenders[0].frames)
    print("| Widget | Control | Median ms | × text only | Frames in a drag | × text only |")
    print("|---|---|--:|--:|--:|--:|")
    for c in contenders:
        delay, frames = median(c.delays), "– | –"
        if c.frames:
            frames = f"{median(c.frames):.0f} | {median(c.frames) / most_frames:.2f}"
        print(f"| {c.name} | {c.label} | {delay:.0f} | {delay / text:.2f} | {frames} |")
    for c in contenders:
        if c.name == "gradient_descent" and "α" in c.label:
            delay = median(c.delays)
            print(
                f"\nThe α slider is {interact / delay:.1f}× as fast as `interact` "
                f"and {bqplot / delay:.1f}× as fast as bqplot."
            )
    print("\n| Explorer | Opens in ms | × one `interact` redraw |\n|---|--:|--:|")
    for name, times in openings.items():
        print(f"| {name} | {median(times):.0f} | {median(times) / interact:.1f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("explorers", nargs="*", help=f"any of {', '.join(EVERY)}; all by default")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--as-teachkit-lab", action="store_true", help="not a stock server")
    given = parser.parse_args()
    if unknown := set(given.explorers) - set(EVERY):
        parser.error(f"there is no explorer called {unknown.pop()}")
    options = [SERVER_OPTION] if given.as_teachkit_lab else []
    report(*measure(given.explorers or EVERY, given.rounds, options))
