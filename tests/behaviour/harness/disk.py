"""A small disk, to fill."""
import contextlib
import os
import subprocess


class Disk:
    """Raises PermissionError without the right to mount."""

    def __init__(self, folder, megabytes):
        self.folder = folder
        folder.mkdir()
        command = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]
        if subprocess.run(command, capture_output=True).returncode:
            raise PermissionError("needs the right to mount a small file system")

    @contextlib.contextmanager
    def full(self):
        with open(self.folder / "filler", "wb") as filler:
            size, step = 0, 1 << 28
            while step >= 4096:
                try:
                    os.posix_fallocate(filler.fileno(), size, step)
                    size += step
                except OSError:
                    step //= 2
        try:
            yield
        finally:
            (self.folder / "filler").unlink()

    def close(self):
        subprocess.run(["umount", "--lazy", self.folder], check=True)
