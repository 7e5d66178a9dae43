"""Where the programs under test are, and how to run the command."""
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BIN = Path(os.environ.get("LIFESTREAM_TEST_BIN", ROOT / "build")).resolve()
SANITIZED = (BIN / "lifestream").exists() and b"san_init" in (BIN / "lifestream").read_bytes()

_OWN = re.compile(r"LIFESTREAM_|AWS_|NATS_URL|DATABASE_URL|PG|NOTIFY_SOCKET|\w+_proxy$", re.IGNORECASE)


def clean_environment(settings=None):
    """Ours without the developer's own lifestream, servers and proxies. A setting of None is left out."""
    environment = {name: value for name, value in os.environ.items() if not _OWN.match(name)}
    environment |= {"LIFESTREAM_DATA": "/nonexistent", "LC_ALL": "C.UTF-8", **(settings or {})}
    return {name: str(value) for name, value in environment.items() if value is not None}


def run_cli(*args, input="", env=None, status=0, timeout=60):
    """Runs `lifestream` and checks its exit status, unless that is None. Bytes in give bytes out."""
    done = subprocess.run([BIN / "lifestream", *map(str, args)], input=input, env=clean_environment(env),
                          capture_output=True, timeout=timeout,
                          encoding=None if isinstance(input, bytes) else "utf-8")
    assert status in (None, done.returncode), f"exit status {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done
