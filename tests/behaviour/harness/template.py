"""The database that stacks copy: empty, migrated, and made cheap to copy, start and connect to."""
from urllib.parse import urlsplit

from .stack import SERVICES, Stack

# Without fsync, most of a stack's files are deleted before they reach the disk; killed processes lose nothing by
# it. WAL that is not filled with zeros is copied as a hole. SCRAM is slow by design, at every connection.
_SETTINGS = {"fsync": "off", "wal_init_zero": "off", "password_encryption": "md5"}


def make_template(folder):
    stack = Stack(folder, without=set(SERVICES) - {"materializer"}).start()
    try:
        stack.restart(without=SERVICES)
        stack.sql("delete from checkpoint")  # it describes this stack's stream, and each copy gets a new one
        for name, value in _SETTINGS.items():
            stack.sql(f"alter system set {name} = {value}")
        _use_md5(stack.restart())
        _shrink(stack)
    finally:
        status = stack.stop()
    assert status == 0, stack.log


def _use_md5(stack):
    stack.sql("alter role lifestream password %s", urlsplit(stack.env["DATABASE_URL"]).password)
    rules = stack.data / "postgres/data/pg_hba.conf"
    rules.write_text(rules.read_text().replace("scram-sha-256", "md5"))
    stack.restart()


def _shrink(stack):
    stack.sql("alter database template0 is_template false")
    stack.sql("drop database template0")
    stack.sql("drop database postgres")
    stack.sql("select pg_switch_wal()")
