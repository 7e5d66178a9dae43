"""Ports that stay free until their server listens, and between its restarts."""
import contextlib
import socket


@contextlib.contextmanager
def reserved_port(host="127.0.0.1"):
    """The kernel gives a bound port to nobody who asks for just any. This socket never listens, so a server that
    sets SO_REUSEADDR, as all do, may."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((host, 0))
        yield holder.getsockname()[1]
