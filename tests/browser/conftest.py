import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def server(browser):
    with driver.serve() as address:
        yield address


@pytest.fixture
def page(browser, server):
    with driver.visitor(browser, server) as page:
        yield page
