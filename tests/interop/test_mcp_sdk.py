"""The official SDK of the Model Context Protocol, unchanged. It needs `mcp` 2.4 or later from PyPI."""
import asyncio
import contextlib

import pytest

from harness import BIN

mcp = pytest.importorskip("mcp", reason="needs the package mcp")
httpx2 = pytest.importorskip("httpx2")
from mcp.client.stdio import stdio_client  # noqa: E402
from mcp.client.streamable_http import streamable_http_client  # noqa: E402


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@contextlib.asynccontextmanager
async def connect(stack, token, transport, mode):
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as http:
        program = mcp.StdioServerParameters(command=str(BIN / "lifestream"), args=["mcp"],
                                            env={"LIFESTREAM_URL": stack.url, "LIFESTREAM_TOKEN": token})
        way = stdio_client(program) if transport == "stdio" else streamable_http_client(
            f"{stack.url}/mcp", http_client=http)
        async with mcp.Client(way, mode=mode) as client:
            yield client


@pytest.mark.parametrize("transport", ["http", "stdio"])
@pytest.mark.parametrize("mode, version", [("legacy", "2025-11-25"), ("auto", "2026-07-28"),
                                           ("2026-07-28", "2026-07-28")])
def test_it_uses_every_tool(stack, word, transport, mode, version):
    token = stack.cli("token", "create", word).stdout.strip()
    url = f"https://example.com/{word}"
    calls = {
        "save": ({"url": url, "title": "Moos für Wände", "tags": [word]}, "Saved link:"),
        "note": ({"text": f"Moos und {word}"}, "Wrote the note link:"),
        "edit": ({"id": url, "append": "Nach Norden"}, "Changed link:"),
        "search": ({"query": word}, "Moos für Wände"),
        "read": ({"id": url}, "> Nach Norden"),
        "related": ({"id": url}, f"Moos und {word}"),
        "library": ({"query": f"#{word}"}, "1 entry."),
        "tags": ({}, f"#{word} 1"),
        "day": ({"date": "2020-03-01"}, "Sunday 2020-03-01"),
        "measurements": ({}, "No sensor"),
    }

    async def talk():
        async with connect(stack, token, transport, mode) as client:
            assert client.protocol_version == version
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} == set(calls)
            assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == {"save", "note", "edit"}
            for name, (arguments, expected) in calls.items():
                result = await client.call_tool(name, arguments)
                assert not result.is_error and expected in result.content[0].text
                stack.wait_ledger()
            assert (await client.call_tool("read", {"id": f"{url}/unsaved"})).is_error
            with pytest.raises(mcp.MCPError, match="no such tool"):
                await client.call_tool("vergiß alles", {})

    asyncio.run(talk())
    assert len(stack.api.get("/v1/events", params={"source": word}).json["items"]) == 3
