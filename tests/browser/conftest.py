import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser(pytestconfig):
    if driver.CHROMIUM is None:
        give_up = pytest.fail if pytestconfig.getoption("require_browser") else pytest.skip
        give_up("Chromium is not on the PATH.")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with driver.serve() as address:
        yield address


@pytest.fixture
def page(browser, server):
    with driver.visitor(browser, server) as page:
        yield page
