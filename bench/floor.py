"""How fast PostgreSQL alone loads an installation's rows, by COPY, into the same tables and indexes."""
import contextlib
import io
import time
from pathlib import Path
from typing import Any

from harness import SERVICES
from measuring import NO_AGENTS, Client, running

TABLES = "select tablename from pg_tables where schemaname = 'lifestream' and tablename <> all (%s)"
NOT_OF_THE_LOG = ["migrations", "checkpoint"]


def copy_seconds(stack: Any, folder: Path) -> float:
    rows = {table: io.BytesIO() for table, in stack.sql(TABLES, NOT_OF_THE_LOG)}
    with contextlib.closing(Client(stack)) as source:
        for table, file in rows.items():
            source.cursor.copy_expert(f"copy {table} to stdout (format binary)", file)
            file.seek(0)

    with running(folder, without=NO_AGENTS) as empty, contextlib.closing(Client(empty.restart(without=SERVICES))) as to:
        # Triggers are off, because the rows that they would make are among those copied.
        to.cursor.execute(f"set session_replication_role = replica; truncate {', '.join(rows)}")
        start = time.perf_counter()
        to.cursor.execute("begin")
        for table, file in rows.items():
            to.cursor.copy_expert(f"copy {table} from stdin (format binary)", file, size=1 << 20)
        to.cursor.execute("commit")
        return time.perf_counter() - start
