"""The decks: teachkit's own, as the site has them, and one from an instructor's lesson."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from teachkit.authoring.building import build_all
from teachkit.authoring.cells import read_cells
from teachkit.support.errors import InputError
from tools.slide_browser import turn_to_explorer

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[3]
LESSONS = [f"{number:02}" for number in [*range(1, 11), 13]]
[EXAMPLE] = re.findall(r"```py\n(.*?)```", (ROOT / "docs/slides.md").read_text("utf-8"), re.S)
SHORT_EXAMPLE = EXAMPLE.partition("# %% [markdown]\n# <!-- slide: Which point")[0]
SMALLEST_TEXT = 20  # pixels, on a slide of 1280 by 720

# Everything that is cut off, too small to read, or mathematics that was not understood.
FAULTS = """(root, smallest) => {
    const faults = [], window = root.ownerDocument.defaultView;
    const room = (root.querySelector('.body') ?? root).getBoundingClientRect();
    for (const node of root.querySelectorAll('.body *, main *')) {
        if (node.closest('svg, mjx-assistive-mml, .tk-handle') || !node.checkVisibility()) continue;
        const box = node.getBoundingClientRect(), name = node.textContent.slice(0, 40);
        const beyond = [room.left - box.left, box.right - room.right,
                        room.top - box.top, box.bottom - room.bottom];
        if (Math.max(...beyond) > 4) faults.push(`overflows: ${node.tagName} ${name}`);
        const hasText = [...node.childNodes].some(child => child.data?.trim());
        const size = parseFloat(window.getComputedStyle(node).fontSize);
        if (hasText && size < smallest && !node.matches('style, .tk-fixed')) {
            faults.push(`${size}px: ${name}`);
        }
    }
    if (root.querySelector('[data-mjx-error], .math:not(:has(svg))')) faults.push('mathematics');
    return faults;
}"""


@pytest.fixture
def offline(browser):
    """Yield a function that opens a file with the network off. It may ask for nothing else."""
    unwanted = []
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        context.set_default_timeout(60_000)

        def open_file(path):
            page = context.new_page()
            page.on("pageerror", lambda error: unwanted.append(error))
            page.on("requestfailed", lambda request: unwanted.append(request.url))
            page.goto(path.as_uri())
            page.wait_for_selector(".reveal.ready")
            return page

        yield open_file
    assert unwanted == []


@pytest.fixture
def descent(built, offline, tmp_path):
    """The deck on gradient descent, alone in a folder as if it had been downloaded."""
    return offline(Path(shutil.copy(built / "slides/04_gradient_descent.html", tmp_path)))


def slide_number(page):
    return page.evaluate("Reveal.getIndices().h")


def make_slides(folder, source, *, homework=False):
    pytest.importorskip("sphinx_revealjs")
    (folder / "timber.py").write_text(source, encoding="utf-8")
    list(build_all([folder / "timber.py"], folder / "course", homework=homework))
    options = ["--course", "course", "--out", "slides"]
    command = [sys.executable, ROOT / "tools/build_slides.py", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_each_lesson_links_to_its_deck_and_nothing_else_has_one(built):
    decks = sorted(built.glob("slides/*"))
    assert [deck.name[:2] for deck in decks] == LESSONS
    for deck in decks:
        page = (built / "notebooks" / deck.name).read_text(encoding="utf-8")
        assert f'href="../slides/{deck.name}" download' in page


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_slide_fits_and_can_be_read(built, offline, lesson):
    page = offline(next(built.glob(f"slides/{lesson}_*.html")))
    faults = []
    for number, slide in enumerate(page.locator(".slides > section").all()):
        page.evaluate("number => Reveal.slide(number)", number)
        faults += [(number + 1, fault) for fault in slide.evaluate(FAULTS, SMALLEST_TEXT)]
    for number in range(page.locator(".explorer").count()):
        explorer = turn_to_explorer(page, number)
        found = explorer.locator("..").evaluate(FAULTS, SMALLEST_TEXT)
        faults += [(slide_number(page) + 1, fault) for fault in found]
        assert explorer.locator(".tk-picture").bounding_box()["width"] >= 960
    assert faults == []


def test_a_crowded_slide_would_be_noticed(descent):
    slide = descent.locator("section.present")
    words = "<p>A line</p>" * 20 + "<p style='font-size: 15px'>Small</p>"
    slide.locator(".text").evaluate("(text, words) => (text.innerHTML = words)", words)
    assert {"overflows: P A line", "15px: Small"} <= set(slide.evaluate(FAULTS, SMALLEST_TEXT))


def test_the_learning_rate_and_play_work_and_a_clicker_still_turns_the_slide(descent):
    explorer = turn_to_explorer(descent)
    sentence, start = explorer.locator(".tk-sentence"), slide_number(descent)
    assert not sentence.is_visible()
    explorer.get_by_role("button", name="Play").click()
    sentence.filter(has_not_text="After 100 steps").wait_for()  # it goes back to the start
    steps = explorer.get_by_role("slider", name="Iterations").element_handle()
    steps.owner_frame().wait_for_function("steps => steps.valueAsNumber >= 3", arg=steps)
    explorer.get_by_role("button", name="Reset").click()

    rate = explorer.get_by_role("slider", name="Learning rate")
    for key, turn in [("PageDown", 1), ("PageUp", -1), ("ArrowRight", 1)]:
        turn_to_explorer(descent)
        rate.click(position={"x": rate.bounding_box()["width"] - 25, "y": 15})
        sentence.filter(has_text="Diverging").wait_for()
        chosen = rate.input_value()
        descent.keyboard.press(key)
        assert slide_number(descent) == start + turn
        assert rate.input_value() == chosen
    descent.keyboard.press("PageUp")
    assert slide_number(descent) == start


def test_the_arrows_move_a_slider_that_was_reached_by_tab(descent):
    explorer = turn_to_explorer(descent)
    rate, start = explorer.get_by_role("slider", name="Learning rate"), slide_number(descent)
    before = int(rate.input_value())
    descent.keyboard.press("Tab")
    descent.keyboard.press("ArrowRight")
    assert (int(rate.input_value()), slide_number(descent)) == (before + 1, start)


def test_the_speaker_sees_the_teaching_guide_s_question(descent):
    turn_to_explorer(descent).get_by_role("button", name="Reset").click()
    with descent.expect_popup() as opened:
        descent.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    notes.filter(has_text="Likely prediction").wait_for()
    assert "Predict first" in notes.inner_text()


def test_a_handout_has_a_page_for_each_slide_and_a_still_for_the_explorer(descent):
    pages = len(re.findall(rb"/Type /Page\b", descent.pdf(prefer_css_page_size=True)))
    assert pages == descent.evaluate("Reveal.getTotalSlides()")
    descent.emulate_media(media="print")
    assert descent.locator(".explorer img").is_visible()
    assert not descent.locator(".explorer iframe").is_visible()
    assert all(each.is_visible() for each in descent.locator(".fragment").all())


def test_the_manual_s_lesson_becomes_a_deck(offline, tmp_path):
    assert "with 5 slides" in make_slides(tmp_path, EXAMPLE).stdout
    page = offline(tmp_path / "slides/timber.html")
    seen = []
    for _ in range(5):
        seen.append(" ".join(page.locator("section.present").inner_text().split()))
        page.keyboard.press("PageDown")
        page.wait_for_function("() => document.getAnimations().length === 0")
    title, line, line_and_code, vote, answer = seen
    assert title == "Timber How much timber is in a standing tree?"
    assert "Least squares" not in line and "only in the notes" not in line
    assert "chooses the line. import teachkit" in line_and_code and "5.07" in line_and_code
    assert vote == "The slope What does the slope compare? Different trees. One tree as it grows."
    assert answer.endswith("One tree as it grows. Each tree was measured only once.")
    assert page.inner_text(".right").strip() == "Different trees."
    assert turn_to_explorer(page).get_by_role("slider").count() == 2


def test_homework_gets_no_deck(tmp_path):
    assert "homework never" in make_slides(tmp_path, SHORT_EXAMPLE, homework=True).stderr
    assert not (tmp_path / "slides").exists()


def test_a_cell_with_nothing_to_show_is_named(tmp_path):
    refusal = make_slides(tmp_path, SHORT_EXAMPLE + '# %% tags=["show"]\nn = 31\n').stderr
    assert "(n = 31): it has no output to show" in refusal


def test_marks_leave_nothing_in_a_lesson(tmp_path):
    marked = """# %% [markdown]
# <!-- slide: A heading
# and more -->
# It is 3<!-- show -->, or 4<!-- 2 + 2 -->.<!-- /show -->
# ```
# <!-- pause -->
# ```

# %% [markdown]
# <!-- slide -->

# %% tags=["show", "editable"]
n = 1
"""
    (tmp_path / "marked.py").write_text(marked, encoding="utf-8")
    assert [(cell.text, cell.tags) for cell in read_cells(tmp_path / "marked.py")] == [
        ("It is 3, or 4<!-- 2 + 2 -->.\n```\n<!-- pause -->\n```", []),
        ("n = 1", ["editable"]),
    ]
    (tmp_path / "marked.py").write_text('# %% tags=["show_code"]\nn = 1\n', encoding="utf-8")
    with pytest.raises(InputError, match="Did you mean 'show-code'"):
        read_cells(tmp_path / "marked.py")
