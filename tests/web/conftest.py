import pytest

from tests.web.den import Den


@pytest.fixture
def den():
    with Den() as den:
        yield den.serve()


@pytest.fixture
def phone(den):
    return den.phone()
