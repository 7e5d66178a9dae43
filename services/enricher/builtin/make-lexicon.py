#!/usr/bin/env python3
"""Compile WordNet, Lingua::StopWords and the lists in words/ into the hash table that lexicon.c reads.

usage: make-lexicon.py OUTPUT WORDNET_DIR STOPWORDS_DIR LIST...
"""
import math
import re
import struct
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

# The layout of an entry, as in lexicon.h and lexicon.c.
CLASSES = {"stop": 1, "other": 2, "modifier": 3, "vague": 4, "verbal": 5, "noun": 6}
TRAITS = {"determiner": 1 << 6, "abbreviation": 1 << 7, "dependent": 1 << 8, "boilerplate": 1 << 9,
          "personal": 1 << 10, "genre": 1 << 11, "backward": 1 << 12}
COMMONNESS_SHIFT, MOST_COMMON, INFO_BITS, SLOTS = 3, 7, 13, 1 << 17

PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# By WordNet's lexicographer file: how much less a noun of that kind says about a page's subject.
ABSTRACTNESS = {3: 2, 4: 1, 7: 2, 9: 1, 10: 1, 11: 1, 12: 1, 16: 2, 23: 3, 24: 2, 25: 2, 26: 1, 28: 3}


def records(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text("latin-1").splitlines() if not line.startswith(" "))


def with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def inflections(word: str, part: str, is_familiar: bool) -> set[str]:
    stem = word.removesuffix("e")
    if part == "noun":
        return {word, with_s(word)}
    if part == "verb":
        return {word, with_s(word), re.sub("(?<=[^aeiou])y$", "i", stem) + "ed", stem + "ing"}
    if part == "adj" and is_familiar and len(word) <= 6:
        return {word, stem + "er", stem + "est"}
    return {word}


def count_uses(wordnet: Path) -> tuple[dict[str, dict[str, float]], dict[str, int]]:
    """How often each form is used as each part of speech, and how abstract each noun is."""
    tagged: Counter[tuple[str, str]] = Counter()
    for sense, _, count in records(wordnet / "cntlist.rev"):
        lemma, kind = sense.split("%")
        tagged[lemma, PARTS[kind[0]]] += int(count)
    kinds = {fields[0]: int(fields[1]) for fields in records(wordnet / "data.noun")}

    uses: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    abstractness = {}
    for part in ("noun", "verb", "adj", "adv"):
        irregular = defaultdict(set)
        for form, lemma, *_ in records(wordnet / f"{part}.exc"):
            irregular[lemma].add(form)
        for fields in records(wordnet / f"index.{part}"):
            lemma, senses = fields[0], int(fields[2])
            if not lemma.isalpha():
                continue
            for form in inflections(lemma, part, tagged[lemma, part] > 2) | irregular[lemma]:
                uses[form][part] += tagged[lemma, part] + senses / 2
                if part == "noun":
                    abstractness[form] = ABSTRACTNESS.get(kinds[fields[-senses]], 0)
    return uses, abstractness


def classify(form: str, uses: dict[str, float]) -> str:
    noun, verb, adjective, adverb = (uses[part] for part in ("noun", "verb", "adj", "adv"))
    if form.endswith("ing") and noun and verb < 60 and noun >= adjective:
        return "noun"  # "marketing" would otherwise be outvoted by every use of "to market"
    if noun * 2 > verb and noun > adjective and noun > adverb:
        return "noun"
    if adjective > adverb and (adjective * 2 > verb or form.endswith("ed")):
        return "modifier"
    return "verbal" if noun and verb > adverb and verb < 150 else "other"


def english(wordnet: Path) -> Iterator[tuple[str, int]]:
    uses, abstractness = count_uses(wordnet)
    for form, counts in uses.items():
        word_class = classify(form, counts)
        commonness = int(math.log2(1 + sum(counts.values()) / 4))
        if word_class == "noun":
            commonness += abstractness[form]
        if word_class != "noun" or commonness > 0:  # a word that is not listed is taken for a rare noun
            yield f"en:{form}", CLASSES[word_class] | min(commonness, MOST_COMMON) << COMMONNESS_SHIFT


def stop_words(folder: Path) -> Iterator[str]:
    for module in sorted(folder.glob("??.pm")):
        for words in re.findall(r"return qw\((.*?)\)", module.read_text("utf-8"), re.DOTALL):
            yield from (f"{module.stem.lower()}:{word}" for word in words.split())


def apply_list(table: dict[str, int], path: Path) -> None:
    section = ""
    for word in re.sub("(?m)^#.*", "", path.read_text("utf-8")).split():
        key = f"{path.stem}:{word}"
        if word.startswith("["):
            section = word.strip("[]")
        elif section in TRAITS:
            table[key] = table.get(key, 0) | TRAITS[section]
        else:
            plural = path.stem == "en" and section in ("vague", "noun")
            for form in (key, with_s(key)) if plural else (key,):
                table[form] = table.get(form, 0) >> COMMONNESS_SHIFT << COMMONNESS_SHIFT | CLASSES[section]


def fnv1a(key: str) -> int:
    value = 0xCBF29CE484222325
    for byte in key.encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


def pack(table: dict[str, int]) -> bytes:
    assert len(table) < SLOTS * 0.8, "the table is too full to be fast"
    slots = [0] * SLOTS
    for key, info in sorted(table.items()):
        value = fnv1a(key)
        slot = value % SLOTS
        while slots[slot]:
            slot = (slot + 1) % SLOTS
        slots[slot] = value >> 32 >> INFO_BITS << INFO_BITS | info
    return struct.pack(f"<{SLOTS}I", *slots)


def main() -> None:
    output, wordnet, stop_lists, *lists = map(Path, sys.argv[1:])
    table = dict(english(wordnet))
    table.update((word, CLASSES["stop"]) for word in stop_words(stop_lists))
    for path in lists:
        apply_list(table, path)
    output.write_bytes(pack(table))


if __name__ == "__main__":
    main()
