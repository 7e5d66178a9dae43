"""Database connections that are used again, since tests poll and a new one costs more than most queries."""
import contextlib
import threading

import psycopg2
import psycopg2.extras


class Connections:
    """Threads may share it."""

    def __init__(self):
        self._idle = []
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def borrow(self, url):
        """A connection with a clean session, in which each statement commits."""
        connection = self._reuse() or psycopg2.connect(url, options="-c search_path=lifestream,public",
                                                       cursor_factory=psycopg2.extras.NamedTupleCursor)
        connection.autocommit = True
        try:
            yield connection
        finally:
            self._idle.append(connection)

    def close(self):
        while connection := self._take():
            connection.close()

    def _take(self):
        with self._lock:
            return self._idle.pop() if self._idle else None

    def _reuse(self):
        while connection := self._take():
            try:
                connection.cursor().execute("discard all")
                return connection
            except psycopg2.Error:  # a test has cut it, or killed the server
                connection.close()
        return None
