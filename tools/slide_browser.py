"""Drive a deck of slides in a browser: for its tests and the benchmark."""

from playwright.sync_api import Locator, Page


def turn_to_explorer(page: Page, number: int = 0) -> Locator:
    """Turn to the slide of one of a deck's explorers, and return that once it is drawn."""
    page.wait_for_selector(".reveal.ready")
    frame = page.locator(".explorer iframe").nth(number)
    frame.evaluate("frame => Reveal.slide(Reveal.getIndices(frame.closest('section')).h)")
    page.wait_for_selector(".present iframe.ready")
    frame.content_frame.locator(".tk-picture[data-frame]").wait_for()
    return frame.content_frame.locator("main")
