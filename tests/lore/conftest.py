import pytest

from tests.support.houses import Houses


@pytest.fixture
def houses(application, client):
    return Houses(application, client)
