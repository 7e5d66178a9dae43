"""Real pages through a real llama.cpp server.

    LLAMA_SERVER=/path/to/llama-server LLAMA_MODEL=/path/to/model.gguf python3 -m pytest -s THIS_FILE

Any chat model will do. A tiny one that loops and rambles tests the client best.
"""
import contextlib
import os
import socket
import subprocess

import pytest
from harness import wait_for
from harness.pages import read_pages

PAGES = 3
PATIENCE = 900


@contextlib.contextmanager
def llama_server(port, log):
    """Its context is too small for the default input, so the client has to shorten each page."""
    command = [os.environ["LLAMA_SERVER"], "-m", os.environ["LLAMA_MODEL"], "--host", "127.0.0.1",
               "--port", str(port), "--ctx-size", "1024", "--threads", "1", "--parallel", "1",
               "--api-key", "k-interop"]
    with subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            yield
        finally:
            server.kill()


@pytest.mark.skipif(not {"LLAMA_SERVER", "LLAMA_MODEL"} <= set(os.environ), reason="needs llama.cpp")
@pytest.mark.timeout(PATIENCE + 100)
def test_stand_ins_are_replaced_once_the_server_is_up(make_stack, site, shared, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    stack = make_stack({"LIFESTREAM_LLM_URL": f"http://127.0.0.1:{port}/v1", "LIFESTREAM_LLM_MODEL": "local",
                        "LIFESTREAM_LLM_KEY": "k-interop", "LIFESTREAM_LLM_CONCURRENCY": "1"})
    for number, page in enumerate(read_pages(shared / "pages/news")[:PAGES]):
        stack.wait_link(stack.save(site.add(f"/page-{number}", page)))

    with open(tmp_path / "llama.log", "wb") as log, llama_server(port, log):
        wait_for(lambda: not stack.sql("select task from work"), "the model to finish", PATIENCE)

    rows = stack.sql("select title, model_version, link_metadata.tags, summary_short, enrich_error "
                     "from link_metadata join links using (subject_id)")
    print(*rows, sep="\n")
    assert len(rows) == PAGES and all(row.tags and row.summary_short for row in rows)
    assert all(row.model_version == "local" or "the model's answer" in row.enrich_error for row in rows)
    answers = stack.sql("select payload from events where payload->>'model_version' = 'local'")
    assert answers and all(row.payload["prompt_tokens"] > 100 for row in answers)
