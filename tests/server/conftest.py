import pytest

from tests.wire import Visitor


@pytest.fixture
def me(server):
    with Visitor(server) as visitor:
        yield visitor


@pytest.fixture
def stranger(server):
    with Visitor(server) as visitor:
        yield visitor
