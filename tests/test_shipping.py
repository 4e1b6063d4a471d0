import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest
from corpora import words
from packaging.requirements import Requirement
from rsconnect.bundle import make_manifest_bundle
from serving import ROOT, Server

from model import NextwordError, Predictor
from model.personal import Personal
from prep import bundle

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
FORMATS = Path(__file__).with_name("formats")


def pins(text):
    return [Requirement(line.partition("#")[0]) for line in text.splitlines() if not line.startswith("#")]


def test_the_pins_are_in_step_with_pyproject():
    pinned = (ROOT / "requirements.txt").read_text()
    wanted = {each.name: each for each in map(Requirement, PROJECT["project"]["dependencies"])}
    assert set(re.findall(r"^([\w-]+)==.*nextword \(pyproject", pinned, re.MULTILINE)) == wanted.keys()
    for pin in pins(pinned):
        [exact] = pin.specifier
        assert exact.operator == "=="
        assert pin.name not in wanted or exact.version in wanted[pin.name].specifier
    development = {pin.name for pin in pins((ROOT / "requirements-dev.txt").read_text())}
    assert {Requirement(each).name for each in PROJECT["dependency-groups"]["dev"]} <= development


def test_the_bundle_holds_just_the_app_and_runs_from_its_tarball(prep, typing_model):
    assert "rsconnect deploy manifest site/manifest.json" in prep("bundle", "--out", "site", "--model", typing_model)
    with tarfile.open(fileobj=make_manifest_bundle("site/manifest.json")) as tarball:
        names = set(tarball.getnames())
        assert all(member.isfile() for member in tarball)
        tarball.extractall("host")
    assert names == {path.relative_to("site").as_posix() for path in Path("site").rglob("*") if path.is_file()}
    assert not [name for name in names if re.search(r"(^|/)(\.|prep|tests|starter|__pycache__)", name)]
    needed = {pin.name for pin in pins(Path("host/requirements.txt").read_text())}
    assert {"shiny", "starlette", "matplotlib"} <= needed
    assert not {"requests", "tqdm", "filelock", "psutil"} & needed
    manifest = json.loads(Path("host/manifest.json").read_text())
    assert (
        manifest["python"]["version"] in Requirement(f"python{manifest['environment']['python']['requires']}").specifier
    )
    with Server(cwd="host") as server:
        assert "Traceback" not in server.log


def test_a_bundle_that_would_not_fit_is_refused(typing_model):
    with pytest.raises(NextwordError, match="--max-size 60"):
        bundle.stage_bundle(typing_model, Path("site"), most_megabytes=50)
    assert not list(Path().iterdir())


def test_a_bundle_does_not_replace_another_folder(refusal):
    Path("site").mkdir()
    Path("site/app.py").write_text("mine")
    assert "other than a bundle" in refusal("bundle", "--out", "site")


def test_the_wheel_works_beside_a_users_own_model_module():
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", Path.cwd()], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {"nextword"}
        wheel.extractall("installed")
    for name in ("model", "prep", "app", "tabs"):
        Path(f"installed/{name}.py").write_text("raise SystemExit('the wrong module')")

    def command(name):
        module, function = PROJECT["project"]["scripts"][name].split(":")
        return [sys.executable, "-c", f"from {module} import {function}; {function}()"]

    def run(name, *arguments):
        return subprocess.run([*command(name), *arguments], cwd="installed", capture_output=True, text=True, check=True)

    assert run("nextword-prep", "suggest", "Thank you so ").stdout.startswith("much")
    Path("mine.txt").write_text("purple quokkas sing")
    run("nextword-prep", "build", "../mine.txt")
    assert run("nextword-prep", "suggest", "purple ").stdout.startswith("quokkas")
    for name in ("nextword", "nextword-prep"):
        assert "examples:" in run(name, "--help").stdout
        assert run(name, "--version").stdout.startswith("nextword 0")
    with Server(command=command("nextword"), cwd="installed") as server:
        assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("statement", "unloaded"),
    [
        ("import model; model.Predictor.load().suggest('a')", {"shiny", "plotnine", "pandas"}),
        ("import prep.cli", {"numpy", "pyarrow"}),
        ("import app", {"plotnine", "matplotlib", "wordcloud", "prep"}),
    ],
)
def test_nothing_waits_for_a_library_that_it_does_not_need(statement, unloaded):
    script = f"{statement}; import sys; print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not unloaded & set(result.stdout.split())


def test_what_was_stored_in_format_1_still_opens():
    assert words(Predictor.load(FORMATS / "1" / "model"), "We will see you ", 2) == ["today", "tomorrow"]
    stored, personal = json.loads((FORMATS / "1" / "words.json").read_text()), Personal()
    personal.merge(stored)
    assert personal.stored() == stored


@pytest.mark.parametrize("page", ["README.md", "docs/format.md", "docs/python.md"])
def test_the_examples_in_the_docs_run(page, typing_model):
    shutil.copytree(typing_model, "nextword-model")
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    assert subprocess.check_output([sys.executable, "-c", "\n".join(examples)], env=environment)
