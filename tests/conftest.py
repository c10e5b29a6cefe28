import pytest
from hypothesis import HealthCheck, settings

from hatch_build import compile_french

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    compile_french()


@pytest.fixture(autouse=True)
def away_from_real_tables(monkeypatch, tmp_path):
    monkeypatch.setenv("PARAVENT_DB", str(tmp_path / "default.db"))
    monkeypatch.delenv("PARAVENT_TABLE", raising=False)
