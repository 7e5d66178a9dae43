"""The extractor itself, through probe.c: every feature that the trainer uses is computed there."""
import ctypes
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]

REPORT = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_size_t)


@dataclass
class Page:
    handle: ctypes.c_void_p
    texts: list[str]  # for each block, as are the next three
    blocks: Integers  # its element, its bytes, and those of them in links
    insets: NDArray[np.bool_]  # whether it is code, or a cell of a table
    words: list[Integers]
    elements: Integers  # for each element: itself, its parent, and its outermost wrapper
    names: list[Integers]


@dataclass
class Judgement:
    candidates: list[str]
    title: str
    tables: dict[str, Integers]  # "titles", "glance" and "review"
    reviewed: Integers  # the blocks that have a row in "review"
    chances: Floats
    kept: NDArray[np.bool_]
    listing_chance: float


class Probe:
    def __init__(self, library: Path) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))
        self.library.ls_probe_parse.restype = ctypes.c_void_p

    def ask(self, function: str, *arguments: object) -> dict[str, list[bytes]]:
        answers = defaultdict(list)
        report = REPORT(lambda name, data, size: answers[name.decode()].append(ctypes.string_at(data, size)))
        self.library[function](*arguments, report)
        return answers

    def parse(self, html: bytes, charset: str | None) -> Page:
        label = charset.encode() if charset else None
        handle = ctypes.c_void_p(self.library.ls_probe_parse(html, ctypes.c_size_t(len(html)), label))
        answers = self.ask("ls_probe_words", handle)

        def rows(name: str) -> Integers:
            return np.frombuffer(b"".join(answers[name]), np.int32).reshape(-1, 3)

        def hashes(name: str) -> list[Integers]:
            return [np.frombuffer(each, np.uint32) for each in answers[name]]

        texts = [text.decode() for text in answers["text"]]
        insets = np.frombuffer(b"".join(answers["inset"]), np.bool_)
        return Page(handle, texts, rows("block"), insets, hashes("words"), rows("element"), hashes("names"))

    def judge(self, page: Page, model: bytes) -> Judgement:
        answers = self.ask("ls_probe_judgement", page.handle, model)
        candidates = [text.decode() for text in answers["candidate"]]
        reviewed = np.frombuffer(answers["reviewed"][0], np.int32)
        heights = {"titles": len(candidates), "glance": len(page.texts), "review": len(reviewed)}
        return Judgement(
            candidates,
            answers["title"][0].decode(),
            {name: np.frombuffer(answers[name][0], np.int8).reshape(height, -1 if height else 0)
             for name, height in heights.items()},
            reviewed,
            np.frombuffer(answers["chances"][0], np.float32),
            np.frombuffer(answers["kept"][0], np.bool_),
            float(np.frombuffer(answers["listing"][0], np.float32)[0]),
        )
