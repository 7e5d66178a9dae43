#!/usr/bin/env python3
"""Run another extractor with the arguments and the output of `lifestream extract --json`.

Each is imported only when it is chosen, so that none is charged for the start-up of another.
"""
import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

Found = tuple[str | None, str | None]  # the title and the text


def resiliparse(html: bytes, charset: str | None) -> Found:
    if not charset:
        charset = import_module("resiliparse.parse.encoding").detect_encoding(html, from_html_meta=True)
    tree = import_module("resiliparse.parse.html").HTMLTree.parse_from_bytes(html, charset)
    extract = import_module("resiliparse.extract.html2text").extract_plain_text
    return tree.title, extract(tree, main_content=True, comments=False, alt_texts=False, list_bullets=False)


def trafilatura(html: bytes, charset: str | None) -> Found:
    source = html.decode(charset, "replace") if charset else html
    found = import_module("trafilatura").bare_extraction(source, with_metadata=True, include_comments=False)
    return (found.title, found.text) if found else (None, None)


def rs_trafilatura(html: bytes, charset: str | None) -> Found:
    module = import_module("rs_trafilatura")
    found = module.extract(html.decode(charset, "replace")) if charset else module.extract_bytes(html)
    return found.title, found.main_content


PEERS = {"resiliparse": resiliparse, "trafilatura": trafilatura, "rs-trafilatura": rs_trafilatura}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("--charset")
    parser.add_argument("files", nargs="+")
    arguments = parser.parse_intermixed_args()
    for file in arguments.files:
        try:
            title, text = PEERS[arguments.peer](Path(file).read_bytes(), arguments.charset)
        except ImportError:
            raise
        except Exception as error:  # a page that a peer fails on scores as empty
            print(f"{file}: {error}", file=sys.stderr)
            continue
        print(json.dumps({"file": file, "title": title, "text": text}))


if __name__ == "__main__":
    main()
