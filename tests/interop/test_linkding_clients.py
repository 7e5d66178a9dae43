"""linkding's own Python clients, unchanged.

    /usr/bin/python3 -m venv --system-site-packages VENV
    VENV/bin/pip install aiolinkding linkding-cli 'click<8.2'
    VENV/bin/python -m pytest THIS_FILE
"""
import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from harness.programs import clean_environment

aiolinkding = pytest.importorskip("aiolinkding")

URL = "https://example.com/moss"


@pytest.fixture
def server(make_stack):
    return make_stack(without=["fetcher", "enricher"])


@pytest.fixture
def token(server):
    return server.cli("token", "create", "client").stdout.strip()


async def use_everything(url, token):
    client = await aiolinkding.async_get_client(url, token)
    bookmarks = client.bookmarks
    made = await bookmarks.async_create(URL, title="Moss", notes="damp", tag_names=["garden"], unread=True)
    assert await bookmarks.async_get_single(made["id"]) == made
    assert (await bookmarks.async_get_all(query="#garden moss", limit=1))["results"] == [made]

    changed = await bookmarks.async_update(made["id"], title="Mosses", tag_names=["walls"])
    assert (changed["title"], changed["tag_names"], changed["notes"]) == ("Mosses", ["walls"], "damp")
    [tag] = (await client.tags.async_get_all())["results"]
    assert (await client.tags.async_get_single(tag["id"]))["name"] == "walls"
    assert (await client.user.async_get_profile())["tag_search"] == "strict"

    await bookmarks.async_archive(made["id"])
    assert (await bookmarks.async_get_archived())["count"] == 1
    await bookmarks.async_unarchive(made["id"])
    await bookmarks.async_delete(made["id"])
    with pytest.raises(aiolinkding.errors.UnknownEndpointError):
        await bookmarks.async_get_single(made["id"])
    # It sends no name, and linkding refuses that too.
    with pytest.raises(aiolinkding.errors.RequestError):
        await client.tags.async_create("ferns")
    with pytest.raises(aiolinkding.errors.InvalidTokenError):
        await (await aiolinkding.async_get_client(url, "wrong")).bookmarks.async_get_all()


def test_aiolinkding(server, token):
    asyncio.run(use_everything(server.url, token))


def test_linkding_cli(server, token):
    def linkding(*args):
        environment = clean_environment({"LINKDING_URL": server.url, "LINKDING_TOKEN": token})
        command = [Path(sys.executable).with_name("linkding"), *args]
        return json.loads(subprocess.check_output(command, env=environment))

    made = linkding("bookmarks", "create", URL, "--title", "Moss", "--tags", "garden,walls")
    assert made["tag_names"] == ["garden", "walls"]
    assert linkding("bookmarks", "all", "--query", "moss")["results"] == [made]
