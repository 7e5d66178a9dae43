#!/usr/bin/env python3
"""Fit the extractor's model to labelled pages, and report how it does on sites that it has not seen.

The model is built in stages: the lexicon, then each forest. A stage must learn from what the earlier
ones say of pages that are new to them, as they will be in use. So the sites are dealt into folds, each
stage is fitted once without each fold and once on all, and a page is always described by the model that
lacks its fold.
"""
import argparse
import gzip
import runpy
import struct
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

import numpy as np

from corpus import Example, is_article, read_examples, words
from forest import Recipe, fit_forest
from lexicon import LexiconFitter
from probe import Floats, Integers, Judgement, Probe

FOLDS = 5

Lesson = tuple[Integers, Floats, Floats]  # rows of a table, their labels and their weights


def title_lesson(example: Example, judgement: Judgement) -> Lesson:
    title = words(example.truth.get("title", ""))
    labels = np.array([words(text) == title for text in judgement.candidates], float)
    return judgement.tables["titles"], labels, np.full(len(labels), float(labels.any()))


def glance_lesson(example: Example, judgement: Judgement) -> Lesson:
    return judgement.tables["glance"], example.labels, example.weights


def review_lesson(example: Example, judgement: Judgement) -> Lesson:
    return judgement.tables["review"], example.labels[judgement.reviewed], example.weights[judgement.reviewed]


def is_listing(example: Example) -> bool:
    return example.truth.get("kind") in ("listing", "collection")


def listing_lesson(example: Example, judgement: Judgement) -> Lesson:
    sizes = (example.page.blocks[:, 1] * judgement.kept)[judgement.reviewed]
    weights = np.zeros(len(sizes))
    if sizes.any():
        np.add.at(weights, np.random.default_rng(0).choice(len(sizes), 20, p=sizes / sizes.sum()), 1)
    return judgement.tables["review"], np.full(len(sizes), float(is_listing(example))), weights


# In the order of LsForest.
STAGES: list[tuple[Callable[[Example, Judgement], Lesson], Recipe]] = [
    (title_lesson, Recipe(trees=160, rate=0.06, leaves=20, column_share=0.15, lightest_leaf=1, penalty=30)),
    (glance_lesson, Recipe(trees=130, rate=0.11, column_share=0.3, lightest_leaf=20, penalty=80)),
    (review_lesson, Recipe(trees=120, rate=0.1, column_share=0.15, lightest_leaf=50, penalty=150)),
    (listing_lesson, Recipe(trees=40, rate=0.15, leaves=12)),
]


@dataclass
class Model:
    lexicon: bytes
    forests: list[list[bytes]] = field(default_factory=list)

    def pack(self) -> bytes:
        sizes = [len(forest) for forest in self.forests] + [0] * (len(STAGES) - len(self.forests))
        trees = b"".join(tree for forest in self.forests for tree in forest)
        return self.lexicon + struct.pack(f"<{len(sizes)}H", *sizes) + trees


def judge_unseen(probe: Probe, examples: list[Example], models: list[Model]) -> list[Judgement]:
    packed = [model.pack() for model in models]
    return [probe.judge(example.page, packed[example.site % FOLDS]) for example in examples]


def learn(recipe: Recipe, lessons: list[Lesson]) -> list[bytes]:
    taught = [[part[lesson[2] > 0] for part in lesson] for lesson in lessons if lesson[2].any()]
    table, labels, weights = (np.concatenate(parts) for parts in zip(*taught))
    return fit_forest(recipe, table, labels, weights)


def fit_models(probe: Probe, examples: list[Example]) -> list[Model]:
    """A model without each fold, then the one that has learnt from all."""
    fitter = LexiconFitter(examples)
    models = [Model(fitter.fit(fitter.sites % FOLDS != fold)) for fold in range(FOLDS + 1)]
    for teach, recipe in STAGES:
        lessons = list(map(teach, examples, judge_unseen(probe, examples, models)))
        for fold, model in enumerate(models):
            model.forests.append(learn(recipe, [lesson for example, lesson in zip(examples, lessons)
                                                if example.site % FOLDS != fold]))
    return models


def report_wholeness(examples: list[Example], pages: Path) -> None:
    """What the script `whole` prints, for the text that each example got."""
    script = runpy.run_path(str(pages / "whole"))
    shares = defaultdict(list)
    for truth in (each.truth for each in examples if each.set_name == "mixed" and is_article(each.truth)):
        markup = gzip.decompress((pages / "mixed" / f"{truth['id']}.html.gz").read_bytes()).decode(errors="replace")
        got, kept = script["letters"](truth["got"]), defaultdict(list)
        for kind, pieces in script["wanted"](markup, truth["text"]):
            kept[kind].append(all(piece in got for piece in pieces))
        for kind, flags in kept.items():
            shares[kind].append(float(np.mean(flags)))
        if kept:
            shares["whole"].append(all(map(all, kept.values())))
    for kind in ("whole", "code", "rows"):
        print(f"{kind:8}{np.mean(shares[kind]):.3f}")


def cross_validate(probe: Probe, examples: list[Example], pages: Path) -> None:
    """Judge each page by a model that was built, from the lexicon on, without any page of its site."""
    right_titles = []
    for part in range(FOLDS):
        others = [each for each in examples if each.site // FOLDS % FOLDS != part]
        model = fit_models(probe, others)[-1].pack()
        for example in (each for each in examples if each.site // FOLDS % FOLDS == part):
            judgement = probe.judge(example.page, model)
            example.truth["got"] = "\n".join(compress(example.page.texts, judgement.kept))
            if "title" in example.truth:
                right_titles.append(words(judgement.title) == words(example.truth["title"]))
    for name, metric in runpy.run_path(str(pages / "score"))["METRICS"].items():
        print(f"{name:8}{metric([each.truth for each in examples if each.set_name == name]):.3f}")
    print(f"{'titles':8}{np.mean(right_titles):.3f}")
    report_wholeness(examples, pages)


def main() -> None:
    root = Path(__file__).resolve().parents[2]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path, help="the folder with the labelled sets and their scorer")
    parser.add_argument("--cross-validate", action="store_true", help="print held-out scores; write nothing")
    parser.add_argument("--probe", type=Path, default=root / "build/extract/libprobe.so")
    arguments = parser.parse_args()

    probe = Probe(arguments.probe)
    examples = list(read_examples(arguments.pages, probe))
    if arguments.cross_validate:
        cross_validate(probe, examples, arguments.pages)
    else:
        (root / "extract/model/model.bin").write_bytes(fit_models(probe, examples)[-1].pack())


if __name__ == "__main__":
    main()
