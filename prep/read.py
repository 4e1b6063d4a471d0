"""From a source to batches of lines, whatever its format and however large it is."""

import codecs
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .columns import TABLE_FORMATS, read_column
from .options import Reading
from .runtime import NextwordError
from .sources import Source

LONGEST_LINE = 1_000_000
BATCH_CHARACTERS = 4_000_000

_NOT_TEXT = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word, Office or nested zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Office file",
    b"{\\rtf": "an RTF file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Bad bytes become a lone surrogate, which no decoded text holds, so their line can be named.
_BAD_BYTES = "\udcff"
codecs.register_error("nextword", lambda error: (_BAD_BYTES, error.end))


def read_lines(source: Source, reading: Reading, batch_size: int = BATCH_CHARACTERS) -> Iterator[pa.StringArray]:
    """Batches of lines, blank ones included, each ending in LF."""
    suffix = source.plain_path.suffix.lower()
    try:
        with source.open() as file:
            if suffix != ".parquet":
                _refuse_other_than_text(file, source, reading.encoding)
            blocks = _decoded_blocks(file, source, reading.encoding, batch_size)
            if suffix in TABLE_FORMATS:
                blocks = read_column(file, blocks, source, reading.column)
            yield from _split(blocks, source)
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise NextwordError(f"{source} cannot be read ({error}).") from error


def read_text(path: Path) -> str:
    """A small UTF-8 file, whole."""
    return "".join(str(line) for lines in read_lines(Source(path, None, 0), Reading()) for line in lines)


def _refuse_other_than_text(file: IO[bytes], source: Source, encoding: str) -> None:
    start = file.read(4096)
    file.seek(0)
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise NextwordError(f"{source} is {kind}, not text; save it as plain text, or move it away.")
    if start[257:263] in (b"ustar\0", b"ustar "):
        raise NextwordError(f"{source} is a tar archive; unpack it, or use a zip archive.")
    # UTF-16 without a byte-order mark is often valid UTF-8, and would be read as single letters.
    controls = sum(start.count(byte) for byte in range(5))
    if not codecs.lookup(encoding).name.startswith(("utf-16", "utf-32")) and controls > max(3, len(start) / 4):
        raise NextwordError(f"{source}, line 1, is not {encoding} text; if it is UTF-16, pass --encoding utf-16.")


def _decoded_blocks(file: IO[bytes], source: Source, encoding: str, size: int) -> Iterator[bytes]:
    """The text as UTF-8, in blocks of whole lines that end in LF."""
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    text = io.TextIOWrapper(file, "utf-8-sig" if is_utf8 else encoding, errors="nextword")
    lines_before = 0
    try:
        while block := text.read(size) + text.readline(LONGEST_LINE + 1):
            if (bad := block.find(_BAD_BYTES)) >= 0:
                lines_before += block.count("\n", 0, bad)
                raise UnicodeError
            if len(block) - block.rfind("\n") > LONGEST_LINE + 1:
                raise _too_long(source, lines_before + block.count("\n") + 1)
            data = block.encode()
            lines_before += data.count(b"\n")
            yield data if data.endswith(b"\n") else data + b"\n"
    except UnicodeError:
        raise NextwordError(
            f"{source}, line {lines_before + 1}, is not valid {encoding}; "
            "name its encoding with --encoding (often cp1252, cp1251 or utf-16)."
        ) from None


def _split(blocks: Iterator[bytes], source: Source) -> Iterator[pa.StringArray]:
    lines_before = 0
    for block in blocks:
        ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1
        offsets = np.append(0, ends).astype(np.int32)
        lines = pa.StringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(block))
        too_long = pc.index(pc.greater(pc.utf8_length(lines), LONGEST_LINE + 1), True).as_py()
        if too_long >= 0:
            raise _too_long(source, lines_before + too_long + 1)
        lines_before += len(lines)
        yield lines


def _too_long(source: Source, line: int) -> NextwordError:
    return NextwordError(
        f"{source}, line {line}, is longer than {LONGEST_LINE:,} characters; put each paragraph on a line of its own."
    )
