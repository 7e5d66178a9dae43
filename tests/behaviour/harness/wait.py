import time


def wait_for(probe, what="the condition", timeout=60):
    """Calls probe until it returns something true, and returns that. `what` may be a function."""
    deadline = time.monotonic() + timeout
    pause = 0.005
    while not (value := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout} s for {what() if callable(what) else what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.1)
    return value
