"""The model folder: which files it holds, and how they are checked and read (docs/format.md)."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from .errors import NextwordError

Array = NDArray[Any]
Manifest = dict[str, Any]

FORMAT, FORMAT_VERSION = "nextword", 1
MANIFEST = "manifest.json"
DEFAULT_FOLDER = Path("nextword-model")
STARTER = Path(__file__).parent / "starter"
_MANIFEST_KEYS = (
    *("name", "credits", "options", "corpus", "ngrams", "pruned_by_gain", "smoothing"),
    *("adaptation", "offensive", "scores", "comparison", "files"),
)


def ngram_table(order: int) -> str:
    return f"ngrams-{order}"


def choose_folder(path: str | os.PathLike[str] | None = None) -> Path:
    """The argument, else NEXTWORD_MODEL, else ./nextword-model if it exists, else the starter."""
    chosen = path or os.environ.get("NEXTWORD_MODEL")
    if chosen:
        return Path(chosen).expanduser()
    return DEFAULT_FOLDER if DEFAULT_FOLDER.exists() else STARTER


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@contextmanager
def damage_explained(folder: Path) -> Iterator[None]:
    """Turn whatever a broken folder raises into one sentence."""
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError) as error:
        missing = isinstance(error, FileNotFoundError)
        cause = f"{Path(error.filename).name} is missing" if missing else error  # type: ignore[union-attr]
        raise NextwordError(f"The model in {folder} is damaged ({cause}); build or copy it again.") from error


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if folder.is_dir() else "no such folder"
        raise NextwordError(f"There is no model in {folder} ({cause}); make one with the build command.")
    with damage_explained(folder):
        manifest: Manifest = json.loads((folder / MANIFEST).read_bytes())
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise ValueError(f"{MANIFEST} does not describe a nextword model")
        if manifest["format_version"] > FORMAT_VERSION:
            raise NextwordError(
                f"The model in {folder} has format version {manifest['format_version']}, newer than the "
                f"{FORMAT_VERSION} that this release reads; upgrade nextword."
            )
        if missing := [key for key in _MANIFEST_KEYS if key not in manifest]:
            raise ValueError(f"{MANIFEST} lacks {missing[0]}")
    return manifest


@dataclass(frozen=True)
class Tables:
    """A model as it is stored. The files stay compressed in memory, so the folder may change later."""

    manifest: Manifest
    files: dict[str, bytes]

    @classmethod
    def read(cls, folder: Path) -> "Tables":
        manifest = read_manifest(folder)
        with damage_explained(folder):
            files = {name: (folder / Path(name).name).read_bytes() for name in manifest["files"]}
            for name, data in files.items():
                if checksum(data) != manifest["files"][name]:
                    raise ValueError(f"{name} is cut short or altered")
        return cls(manifest, files)

    @property
    def order(self) -> int:
        return int(self.manifest["options"]["order"])

    @property
    def manifest_bytes(self) -> bytes:
        return json.dumps(self.manifest, indent=1, ensure_ascii=False).encode() + b"\n"

    @property
    def megabytes(self) -> float:
        return (sum(map(len, self.files.values())) + len(self.manifest_bytes)) / 1e6

    def open(self, table: str) -> pq.ParquetFile:
        """Read it with use_threads=False: Python aborts if it exits while an Arrow thread holds its bytes."""
        return pq.ParquetFile(pa.BufferReader(self.files[f"{table}.parquet"]), pre_buffer=False)

    def table(self, table: str) -> pa.Table:
        return self.open(table).read(use_threads=False)

    def column(self, table: str, name: str) -> Array:
        """A column of numbers. It is decoded a row group at a time, which keeps the peak memory low."""
        file = self.open(table)
        values = np.empty(file.metadata.num_rows, np.float32 if name in ("probability", "backoff") else np.uint32)
        start = 0
        for batch in file.iter_batches(1 << 17, columns=[name], use_threads=False):
            # DLPack, because to_numpy imports pandas, which takes longer than loading a model.
            values[start : start + len(batch)] = np.from_dlpack(batch.column(0))
            start += len(batch)
        return values
