import pytest

from tests.browser import driver


@pytest.fixture
def page(browser, server):
    with driver.visitor(browser, server) as page:
        yield page
