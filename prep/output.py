"""Write a folder so that whatever goes wrong, the one that was there stays whole."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from .runtime import NextwordError, Tables, tables

_MODEL_FILE = re.compile(r"manifest\.json|(ngrams-\d|vocabulary|sources|line-lengths|spectrum|phrases)\.parquet")
_DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def entries(folder: Path) -> set[str]:
    return {entry.name for entry in folder.iterdir()} - _DESKTOP_LITTER


def is_model(folder: Path) -> bool:
    """Whether the folder holds a model, whole or damaged, and nothing else."""
    names = entries(folder)
    return len(names) > 3 and all(map(_MODEL_FILE.fullmatch, names))


class Workspace:
    """A scratch folder beside the output. What is put in `staged` takes the output's place in `publish`."""

    def __init__(self, out: Path, kind: str, may_replace: Callable[[Path], bool]) -> None:
        self.out, self._kind, self._may_replace = out.resolve(), kind, may_replace
        self.root = self.out.parent / f".{self.out.name}.scratch"
        self.scratch, self.staged, self._earlier = self.root / "work", self.root / "new", self.root / "earlier"

    def check(self) -> None:
        if self.out.exists() and not (self.out.is_dir() and (not entries(self.out) or self._may_replace(self.out))):
            raise NextwordError(f"{self.out} holds something other than a {self._kind}; choose a new folder for --out.")
        if self.out == Path.cwd():
            raise NextwordError("--out is replaced as a whole, so it cannot be the current folder; name one inside it.")

    def publish(self) -> None:
        self.check()
        if self.out.exists():
            self.out.rename(self._earlier)
        self.staged.rename(self.out)

    def tidy(self) -> None:
        """Put the earlier folder back if a run ended between the two renames, and remove the rest."""
        if self._earlier.exists() and not self.out.exists():
            self._earlier.rename(self.out)
        for folder in (self.scratch, self.staged, self._earlier):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def workspace(out: Path, kind: str = "model", may_replace: Callable[[Path], bool] = is_model) -> Iterator[Workspace]:
    space = Workspace(out, kind, may_replace)
    space.check()
    space.root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(space.root / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise NextwordError(f"Another command is writing to {out}; wait for it, or choose another --out.") from None
    try:
        space.tidy()
        space.scratch.mkdir()
        space.staged.mkdir()
        yield space
    finally:
        space.tidy()
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink(missing_ok=True)
            space.root.rmdir()


def write_model(model: Tables, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in {**model.files, tables.MANIFEST: model.manifest_bytes}.items():
        with (folder / name).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the name of the given one only once all has gone well."""
    partial = path.with_name(f"{path.name}.part")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
