import pytest

from tests.support.court import Court


@pytest.fixture
def court(application, client):
    return Court(application, client)
