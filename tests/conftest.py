import pytest
from corpora import TYPING, build_from, read_arpa
from hypothesis import HealthCheck, settings

from model import Predictor
from model.tables import Tables
from prep import cli
from prep.arpa import write_arpa

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_model_from_outside(monkeypatch, tmp_path):
    monkeypatch.delenv("NEXTWORD_MODEL", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def typing_model(tmp_path_factory):
    return build_from(tmp_path_factory.mktemp("typing"), TYPING)


@pytest.fixture
def predictor(typing_model):
    return Predictor.load(typing_model)


@pytest.fixture
def as_arpa(tmp_path):
    def exported(folder):
        write_arpa(Tables.read(folder), tmp_path / "model.arpa")
        return read_arpa(tmp_path / "model.arpa")

    return exported


@pytest.fixture
def prep(capsys):
    """Runs a command and returns what it printed."""

    def run(*arguments):
        capsys.readouterr()
        cli.main(argv=[str(each) for each in arguments])
        return capsys.readouterr().out

    return run


@pytest.fixture
def refusal(prep):
    """Runs a command that must fail, and returns its one-line message."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            prep(*arguments)
        assert isinstance(stop.value.code, str)
        assert "\n" not in stop.value.code
        return stop.value.code

    return run
