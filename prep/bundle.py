"""Stage the app and one model as a folder that rsconnect can deploy."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .options import HOST_MEGABYTES
from .output import entries, workspace, write_model
from .progress import stage
from .runtime import NextwordError, Tables, tables

PROJECT = Path(__file__).resolve().parent.parent
APP_LIBRARIES = {"numpy", "pandas", "plotnine", "pyarrow", "regex", "shiny", "starlette", "wordcloud"}
# What the app may take alone on a 1 GB host. The rest is for visitors, the cache of views, and the host.
MOST_MEGABYTES = 700
# shinyapps.io has no Python after 3.12, and pandas needs 3.11.
PYTHON = "3.11.9" if sys.version_info < (3, 12) else "3.12.4"
_CODE = ("app.py", "model/*.py", "model/*.txt", "tabs/*.py", "www/*.js", "www/*.css", "www/*.svg")
_CONTENTS = {"app.py", "model", "tabs", "www", "nextword-model", "requirements.txt", "manifest.json"}
_DEPLOYMENT_RECORD = "rsconnect-python"


@dataclass(frozen=True)
class Bundle:
    folder: Path
    megabytes: float
    memory_megabytes: float


def stage_bundle(model_folder: Path, out: Path, most_megabytes: float = MOST_MEGABYTES) -> Bundle:
    model = Tables.read(model_folder)
    with workspace(out, "bundle", _is_bundle) as space:
        for file in (file for pattern in _CODE for file in PROJECT.glob(pattern) if not file.name.startswith(".")):
            copy = space.staged / file.relative_to(PROJECT)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
        write_model(model, space.staged / tables.DEFAULT_FOLDER)
        (space.staged / "requirements.txt").write_text(app_requirements((PROJECT / "requirements.txt").read_text()))
        size = _write_manifest(space.staged)
        with stage("Measuring the app's memory"):
            memory = _measured_memory(space.staged)
        if memory > most_megabytes:
            raise NextwordError(
                f"With this model the app takes {memory:.0f} MB, too much for a 1 GB instance; "
                f"build it again with --max-size {HOST_MEGABYTES}."
            )
        # rsconnect notes here which app the folder was deployed to, and updates that one the next time.
        if (out / _DEPLOYMENT_RECORD).is_dir():
            shutil.copytree(out / _DEPLOYMENT_RECORD, space.staged / _DEPLOYMENT_RECORD)
        space.publish()
    return Bundle(out, size / 1e6, memory)


def app_requirements(pinned: str) -> str:
    """The pins that the app's libraries lead to, by the `# via` notes of the generated file."""
    pins = re.findall(r"^(([\w.-]+)==.*?) +# via (.*)$", pinned, re.MULTILINE)
    needed = set(APP_LIBRARIES)
    while more := {name for _, name, users in pins if needed & set(users.split(", "))} - needed:
        needed |= more
    return "".join(f"{pin}\n" for pin, name, _ in pins if name in needed)


def _is_bundle(folder: Path) -> bool:
    return entries(folder) - {_DEPLOYMENT_RECORD, "__pycache__"} == _CONTENTS


def _write_manifest(folder: Path) -> int:
    """Write rsconnect's manifest. Returns the size of the files that it lists."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    manifest = {
        "version": 1,
        "locale": "en_US.UTF-8",
        "metadata": {"appmode": "python-shiny", "entrypoint": "app"},
        "python": {
            "version": PYTHON,
            "package_manager": {"name": "pip", "version": "24.0", "package_file": "requirements.txt"},
        },
        "environment": {"python": {"requires": f"~={PYTHON.rpartition('.')[0]}.0"}},
        "files": {
            file.relative_to(folder).as_posix(): {"checksum": hashlib.md5(file.read_bytes()).hexdigest()}
            for file in files
        },
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    return sum(file.stat().st_size for file in files)


def _measured_memory(folder: Path) -> float:
    probe = Path(__file__).with_name("probe.py").read_text(encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-B", "-c", probe], cwd=folder, capture_output=True, text=True, check=False
    )
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or "it was killed, perhaps for want of memory"
        raise NextwordError(f"The staged app did not start ({cause}).")
    return float(result.stdout)
