"""Notes, uploads, books, saved searches, the assistant and applying a rule, on a copy of each library."""
import json
import random
from argparse import Namespace
from pathlib import Path
from typing import Any

import inputs
import sample_library
from cases import Action, Job, get, measure, post
from sample_library import WORDS


def tool(name: str, **arguments: object) -> Action:
    return post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                         "params": {"name": name, "arguments": arguments}})


def upload(size: int) -> Action:
    return post("/v1/files?name=scan.bin", lambda _: random.randbytes(size))


def save_searches(stack: Any, word: str) -> None:
    for number, tag in enumerate(WORDS[301:305]):
        queries = f"#{tag}", f"#{tag} is:unread", f"site:site{number}.example", f"{word} -#{tag}", "is:untagged"
        for kind, query in enumerate(queries):
            stack.stored(stack.api.post("/v1/searches", {"name": f"Search {number} {kind}", "q": query}))


def cases(stack: Any, links: int, text_words: int) -> dict[str, Action | Job]:
    rare, common = (sample_library.words_in(share, text_words)[0] for share in (0.002, 0.3))
    link = stack.api.get("/v1/links?limit=1").json["items"][0]["subject_id"]
    save_searches(stack, common)
    rule = stack.stored(stack.api.post("/v1/rules", {"q": "type:link", "changes": {"add_tags": ["ruled"]}})).json
    apply = f"/v1/rules/{rule['subject_id']}/apply"
    return {
        "the tags of a rare word's links": get(f"/v1/tags?q={rare}"),
        "the tags of the unread links": get("/v1/tags?within=is:unread"),
        "20 saved searches, with their counts": get("/v1/searches"),
        "a saved search's list": get("/v1/links?q=saved:search-0-1"),
        "OPDS, a shelf": get("/opds/links?q=is:unread"),
        "OPDS, the tags": get("/opds/tags"),
        "an EPUB of one link": get(f"/opds/book.epub?link={link}"),
        "an EPUB of 500": get("/v1/export?format=epub&q=before:" + sample_library.saved_at(500)[:10]),
        "the assistant's search": tool("search", query=common),
        "the assistant's read": tool("read", id=link),
        "the assistant's related": tool("related", id=link),
        "the assistant's library": tool("library", query="is:unread"),
        "the assistant's tags": tool("tags"),
        "the assistant's day": tool("day", date=sample_library.saved_at(0)[:10]),
        "the assistant's note": tool("note", text=inputs.words(30)),
        "a note of 30 words": post("/v1/notes", lambda _: {"text": inputs.words(30)}),
        "a note of 10,000 words": post("/v1/notes", json.dumps({"text": inputs.words(10_000)})),
        "an upload of 50 kB": upload(50_000),
        "an upload of 20 MB": upload(20_000_000),
        "a rule's dry run": post(apply, {"dry_run": True}),
        "applying the rule to every link": Job(
            post(apply, {}), links, f"sum(user_links) >= {links} from tag_spellings where name = 'ruled'"),
        "a rule's dry run after that": post(apply, {"dry_run": True}),
    }


def run(folder: Path, options: Namespace) -> None:
    for links in options.links:
        print(f"{links} links of {options.words} words")
        with sample_library.opened(links, options, copy=folder / str(links)) as stack:
            measure(stack, cases(stack, links, options.words), options.only)
