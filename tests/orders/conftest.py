import pytest

from tests.support.sealed_war import SealedSite


@pytest.fixture
def war(application):
    return SealedSite(application)
