"""Browser tests are skipped without Chromium, unless TEACHKIT_REQUIRE_BROWSER=1 insists on it."""

import os

import pytest

from tools.browser import NO_BROWSER, find_browser


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and find_browser() is None:
        if os.environ.get("TEACHKIT_REQUIRE_BROWSER") == "1":
            pytest.fail(NO_BROWSER, pytrace=False)
        pytest.skip(NO_BROWSER)
