"""The database that stacks copy: empty, migrated, and made cheap to copy, start and connect to."""
import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from .stack import SERVICES, Stack

# Without fsync, most of a stack's files are deleted before they reach the disk; killed processes lose nothing by
# it. SCRAM is slow by design, at every connection.
_SETTINGS = {"fsync": "off", "wal_init_zero": "off", "password_encryption": "md5"}


def make_template(folder):
    stack = Stack(folder, without=set(SERVICES) - {"materializer"}).start()
    try:
        stack.restart(without=SERVICES)
        stack.sql("delete from checkpoint")  # it describes this stack's stream, and each copy gets a new one
        for name, value in _SETTINGS.items():
            stack.sql(f"alter system set {name} = {value}")
        _use_md5(stack.restart())
        _drop_other_databases(stack)
        programs = Path(psutil.Process(stack.pid("postgres")).cmdline()[0]).parent
    finally:
        status = stack.stop()
    assert status == 0, stack.log
    _shrink_wal(programs, stack.data / "postgres/data")


def _use_md5(stack):
    stack.sql("alter role lifestream password %s", urlsplit(stack.env["DATABASE_URL"]).password)
    rules = stack.data / "postgres/data/pg_hba.conf"
    rules.write_text(rules.read_text().replace("scram-sha-256", "md5"))
    stack.restart()


def _drop_other_databases(stack):
    for name in "template0", "template1", "postgres":
        stack.sql(f"alter database {name} is_template false")
        stack.sql(f"drop database {name}")


def _shrink_wal(programs, cluster):
    """Files of 1 MB, in place of 16. The cluster's owner may be unable to enter the folders above it."""
    folder = os.open(cluster, os.O_RDONLY)
    try:
        subprocess.run([programs / "pg_resetwal", "--wal-segsize=1", f"/proc/self/fd/{folder}"], pass_fds=[folder],
                       user=cluster.stat().st_uid, cwd="/", stdout=subprocess.DEVNULL, check=True)
    finally:
        os.close(folder)
