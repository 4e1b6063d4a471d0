"""The text column of a CSV, JSON Lines or Parquet file, as lines."""

import itertools
from collections.abc import Iterator
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet as pq
import regex  # Before Python 3.11.5, re gets possessive groups wrong.

from .runtime import NextwordError
from .sources import Source

TABLE_FORMATS = {
    ".csv": "CSV",
    ".tsv": "TSV",
    ".parquet": "Parquet",
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "JSON Lines"),
}
_BLOCK_BYTES = 1 << 22


def read_column(file: IO[bytes], decoded: Iterator[bytes], source: Source, column: str | None) -> Iterator[bytes]:
    """Blocks of UTF-8 lines. Parquet is read from the file; the text formats, from its decoded blocks."""
    suffix = source.plain_path.suffix.lower()
    if suffix == ".parquet":
        batches = _parquet(file, source, column)
    elif suffix in (".csv", ".tsv"):
        batches = _csv(decoded, source, column, is_tsv=suffix == ".tsv")
    else:
        batches = _json_lines(decoded, source, column)
    try:
        for cells in batches:
            if len(cells):
                ended = pc.binary_join_element_wise(cells.cast(pa.string()).fill_null(""), "", "\n")
                text = pc.binary_join(pa.ListArray.from_arrays([0, len(ended)], ended), "")[0].as_buffer()
                yield text.to_pybytes().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    except pa.ArrowException as error:
        cause = " ".join(str(error).split())[:200]
        raise NextwordError(f"{source} is not a well-formed {TABLE_FORMATS[suffix]} file ({cause}).") from error


def _owned(data: bytes) -> pa.BufferReader:
    """A copy that Arrow owns. Python aborts if it exits while Arrow's read-ahead thread holds its bytes."""
    copy = pa.BufferOutputStream()
    copy.write(data)
    return pa.BufferReader(copy.getvalue())


def _choose(names: list[str], source: Source, column: str | None) -> str:
    wanted = [name for name in names if column is None or name.strip().lower() == column.strip().lower()]
    wanted = [name for name in wanted if name == column] or wanted
    if len(wanted) == 1:
        return wanted[0]
    cause = f"has no single column named {column}" if column else "has several columns"
    listed = ", ".join(names)[:200]
    raise NextwordError(f"{source} {cause}; remove any title above the header, or pass --column with one of: {listed}.")


def _require_text(kind: Any, source: Source, name: str) -> None:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    if kind not in (pa.string(), pa.large_string(), pa.string_view(), pa.null()):
        raise NextwordError(f"Column {name} of {source} holds {kind}, not text; choose another with --column.")


def _parquet(file: IO[bytes], source: Source, column: str | None) -> Iterator[Any]:
    table = pq.ParquetFile(file, buffer_size=_BLOCK_BYTES, pre_buffer=False)
    name = _choose(table.schema_arrow.names, source, column)
    _require_text(table.schema_arrow.field(name).type, source, name)
    for batch in table.iter_batches(2048, columns=[name], use_threads=False):
        yield batch.column(0)


def _json_lines(blocks: Iterator[bytes], source: Source, column: str | None) -> Iterator[Any]:
    name, found = column, False
    for block in blocks:
        whole = pyarrow.json.ReadOptions(block_size=len(block) + 1, use_threads=False)
        name = name or _choose(pyarrow.json.read_json(_owned(block), whole).column_names, source, None)
        only = pyarrow.json.ParseOptions(pa.schema({name: pa.string()}), unexpected_field_behavior="ignore")
        cells = pyarrow.json.read_json(_owned(block), whole, only)[name].combine_chunks()
        found = found or cells.null_count < len(cells)
        yield cells
    if name and not found:
        raise NextwordError(f"No line of {source} has text in a field named {name}; check --column.")


def _csv(blocks: Iterator[bytes], source: Source, column: str | None, is_tsv: bool) -> Iterator[Any]:
    first = regex.sub(rb"\A(\s*\n)?(sep=.\n)?", b"", next(blocks, b""), count=1)
    if not first:
        return
    header = first[: first.index(b"\n") + 1]
    # Spreadsheets in much of Europe save "CSV" with semicolons.
    delimiter = max("\t,;" if is_tsv else ",;\t", key=lambda mark: header.count(mark.encode()))
    parsing = pyarrow.csv.ParseOptions(
        delimiter=delimiter,
        newlines_in_values=True,
        invalid_row_handler=lambda row: "error" if row.text.strip() else "skip",
    )
    name = _choose(
        pyarrow.csv.read_csv(
            _owned(header), pyarrow.csv.ReadOptions(use_threads=False), parse_options=parsing
        ).column_names,
        source,
        column,
    )
    only = pyarrow.csv.ConvertOptions(include_columns=[name], column_types={name: pa.string()})
    for records in _whole_records(itertools.chain([first[len(header) :]], blocks), source, delimiter):
        whole = pyarrow.csv.ReadOptions(block_size=len(header) + len(records) + 1, use_threads=False)
        yield pyarrow.csv.read_csv(_owned(header + records), whole, parsing, only)[name].combine_chunks()


def _whole_records(blocks: Iterator[bytes], source: Source, delimiter: str) -> Iterator[bytes]:
    """Blocks that end between rows. Left to itself, Arrow lets an unclosed quote swallow the rows after it."""
    cell = rf'(?:"(?:[^"]++|"")*+"|"[^"\n]*+"[^{delimiter}\n]*+|(?!")[^{delimiter}\n]*+)'
    rows, rest = regex.compile(rf"(?:{cell}(?:{delimiter}{cell})*\n)*+".encode()), b""
    for block in blocks:
        rest += block
        end = next(rows.finditer(rest)).end()
        yield rest[:end]
        rest = rest[end:]
        if len(rest) > _BLOCK_BYTES:
            break
    if rest:
        row = rest.decode().partition("\n")[0][:60]
        raise NextwordError(f"{source} has a quote that is never closed, from the row {row!r}; double or remove it.")
