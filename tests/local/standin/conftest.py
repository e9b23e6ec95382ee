import pytest

from tests.local.standin.scene import Scene


@pytest.fixture
def scene():
    return Scene()
