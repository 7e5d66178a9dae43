#!/usr/bin/python3
"""Hide the tags of a labelled library, and count how many the enricher learns to give back.

    ninja -C build all services/enricher/learn-tags && bench/learning.py PAGES LABELS

PAGES has the lines of `lifestream extract --json`, and LABELS maps each file's name to its tags. With the model in
LIFESTREAM_MODEL_DIR it goes by meaning, and otherwise by words.
"""
import argparse
import json
import random
import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDS = 5
TUNING_PAGES = 900  # the weights were fitted on these alone
Library = dict[str, list[str]]


def three_of(library: Library, dice: random.Random, tags: int | None = None) -> Library:
    learnable = sorted(tag for tag, links in count(library).items() if links >= 3)
    sparse: Library = {}
    for tag in dice.sample(learnable, tags or len(learnable)):
        for page in dice.sample([page for page in library if tag in library[page]], 3):
            sparse.setdefault(page, []).append(tag)
    return sparse


def with_noise(library: Library, dice: random.Random) -> Library:
    """Names that give nothing away, so that only the links can tell that they are not about content."""
    shares = {"noise-a": 1, "noise-b": 0.3, "noise-c": 0.05, "noise-d": 0.01}
    return {page: tags + [tag for tag, share in shares.items() if dice.random() < share]
            for page, tags in library.items()}


def count(library: Library) -> Counter[str]:
    return Counter(tag for tags in library.values() for tag in tags)


TRIALS: dict[str, tuple[int, Callable[[Library, random.Random], Library]]] = {
    "the whole library": (1, lambda library, dice: library),
    "with tags given at random": (1, with_noise),
    "by titles alone": (1, lambda library, dice: {f"{page} title": tags for page, tags in library.items()}),
    "three links for each tag": (2, three_of),
    "three tags, three links each": (20, lambda library, dice: three_of(library, dice, 3)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--tuning", action="store_true", help="measure on the tuning part, and not on the rest")
    arguments = parser.parse_args()
    labels: Library = json.loads(arguments.labels.read_text())
    ids = list(labels)[:TUNING_PAGES] if arguments.tuning else list(labels)
    measured = ids if arguments.tuning else ids[TUNING_PAGES:]

    lines: list[dict[str, object]] = []
    for page in map(json.loads, arguments.pages.read_text().split("\n")[:-1]):
        if page["file"] in ids:
            lines += [{**page, "id": page["file"]}, {"id": f"{page['file']} title", "title": page.get("title")}]
    dice = random.Random(1)
    questions = []
    for name, (rounds, thin) in TRIALS.items():
        for fold in range(rounds * FOLDS):
            hidden = measured[fold % FOLDS::FOLDS]
            library = thin({page: labels[page] for page in ids if page not in hidden}, dice)
            questions.append((name, library))
            lines.append({"library": library, "ask": hidden})
    output = subprocess.check_output([ROOT / "build/services/enricher/learn-tags"], text=True,
                                     input="\n".join(map(json.dumps, lines)))

    totals = {name: Counter[str]() for name in TRIALS}
    for (name, library), answer in zip(questions, map(json.loads, output.splitlines())):
        uses = count(library)
        totals[name].update(microseconds=round(answer["seconds"] * 1e6))
        for page, given in answer["given"].items():
            due = {tag for tag in labels[page] if uses[tag] >= 3}
            totals[name].update(pages=1, due=len(due), given=len(given), right=len(due.intersection(given)),
                                noise=sum(tag.startswith("noise") for tag in given))
    for name, total in totals.items():
        print(f"{name}: precision {total['right'] / total['given']:.2f}, recall {total['right'] / total['due']:.2f} "
              f"of {total['due']}, {total['noise']} random tags given, "
              f"{total['microseconds'] / total['pages'] / 1000:.1f} ms a page")


if __name__ == "__main__":
    main()
