import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from benchmarks.problems import REAL_TABLES

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile(
    "long", deadline=None, derandomize=False, max_examples=20_000, database=None
)
settings.load_profile("seeded")

threadpool_limits(1)  # the workers already share the cores


def pytest_addoption(parser):
    parser.addoption("--walks", type=int, default=1, help="how many seeded walks to take")
    parser.addoption("--steps", type=int, default=36, help="the length of each walk")


@pytest.fixture(scope="session")
def real():
    """The folder of published tables, which is not part of this project."""
    if not REAL_TABLES.is_dir():
        pytest.skip("the published tables are not in ../shared/data")
    return REAL_TABLES


@pytest.fixture(autouse=True)
def _own_store(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGREG_LAB_STORE", str(tmp_path / "store"))
