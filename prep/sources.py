"""From the paths on the command line to named sources of text."""

import bz2
import gzip
import lzma
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any

from .runtime import NextwordError, tables

DEFAULT_LOCALE = "en_US"
DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_LOCALE = re.compile(r"(?:^|/)([a-z]{2}_[A-Z]{2})(?=[./])")
_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r"}


@dataclass(frozen=True)
class Source:
    path: Path
    member: str | None
    """Its name in the zip archive at the path, if it is in one."""
    stored_bytes: int
    name: str = ""

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    @property
    def plain_path(self) -> PurePosixPath:
        """Where it is, without the suffix of any compression."""
        path = PurePosixPath(self.path.absolute().as_posix(), (self.member or "").lstrip("/"))
        return path.with_suffix("") if path.suffix.lower() in DECOMPRESSORS else path

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            file: IO[bytes] = stack.enter_context(self.path.open("rb"))
            if self.member:
                file = stack.enter_context(zipfile.ZipFile(file).open(self.member))
            decompress = DECOMPRESSORS.get(Path(str(self)).suffix.lower())
            yield stack.enter_context(decompress(file)) if decompress else file


def find_sources(paths: Sequence[Path], locale: str | None) -> list[Source]:
    """Every file at, under or zipped in the paths, once, with a name of its own."""
    found: dict[tuple[Path, str | None], Source] = {}
    for path in paths:
        if not (path.is_file() or path.is_dir()):
            raise NextwordError(f"There is no file or folder at {path}.")
        sources = [source for file in _files(path) for source in _members(file)]
        if not sources:
            raise NextwordError(f"{path} holds no files to read.")
        for source in _of_one_locale(sources, path, locale):
            found.setdefault((source.path.resolve(), source.member), source)
    return _named(list(found.values()))


def _is_litter(name: str) -> bool:
    return name in _LITTER or (name.startswith((".", "~$")) and name not in (".", ".."))


def _files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir() and not (path / f"{tables.ngram_table(1)}.parquet").exists():
        for child in sorted(path.iterdir()):
            leads_back = child.is_symlink() and path.resolve().is_relative_to(child.resolve())
            if not _is_litter(child.name) and not leads_back:
                yield from _files(child)


def _members(file: Path) -> list[Source]:
    if file.suffix.lower() != ".zip":
        return [Source(file, None, file.stat().st_size)]
    try:
        with zipfile.ZipFile(file) as archive:
            entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
    except zipfile.BadZipFile:
        raise NextwordError(f"{file} is not a whole zip archive; download or copy it again.") from None
    return [
        Source(file, entry.filename, entry.file_size)
        for entry in entries
        if not entry.is_dir() and not any(map(_is_litter, entry.filename.split("/")))
    ]


def _of_one_locale(sources: list[Source], root: Path, wanted: str | None) -> list[Source]:
    """Where files are labelled as SwiftKey's are (de_DE/, de_DE.blogs.txt), leave out other locales."""
    labels = [_LOCALE.findall(f"{source.path.relative_to(root).as_posix()}/{source.member}") for source in sources]
    present = sorted({label[-1] for label in labels if label})
    if not present or (wanted is None and len(present) == 1):
        return sources
    wanted = wanted or DEFAULT_LOCALE
    if wanted not in present:
        raise NextwordError(f"{root} has no {wanted} text; pass --locale with one of {', '.join(present)}.")
    return [source for source, label in zip(sources, labels, strict=True) if label[-1:] in ([], [wanted])]


def _named(sources: list[Source]) -> list[Source]:
    """Give each source the shortest of its names that no other has."""

    def names(source: Source) -> list[str]:
        path = source.plain_path
        tails = ["/".join(path.parts[-depth:]) for depth in range(1, len(path.parts))]
        candidates = [re.sub(r"^[a-z]{2}_[A-Z]{2}\.", "", path.stem), *tails, str(source)]
        return [name.encode(errors="replace").decode() for name in candidates]

    uses = Counter(name for source in sources for name in set(names(source)))
    return [replace(source, name=min(names(source), key=lambda name: uses[name] > 1)) for source in sources]
