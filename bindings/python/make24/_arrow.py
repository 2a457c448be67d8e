"""pyarrow, which is an extra, and how a file is written with it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError as missing:
    raise ImportError('Parquet files need pyarrow: pip install "make24[parquet]"') from missing

__all__ = ["pa", "pq", "write"]


def write(schema: pa.Schema, files: Mapping[str | os.PathLike[str], Iterable[pa.Table]]) -> None:
    """Files that are already there are replaced only when all the new ones are whole."""
    unfinished = {path: Path(f"{os.fspath(path)}.{os.getpid()}.part") for path in files}
    try:
        for path, tables in files.items():
            with pq.ParquetWriter(unfinished[path], schema) as writer:
                for table in tables:
                    writer.write_table(table)
        for path, part in unfinished.items():
            part.replace(path)
    finally:
        for part in unfinished.values():
            part.unlink(missing_ok=True)
