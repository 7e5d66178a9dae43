"""Fits the lexicon: a logistic regression over the words of blocks, and one over the names around them."""
from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from corpus import Example
from probe import Floats, Integers, Page

# As in model/model.h and content/outline.h.
SLOTS = 1 << 15
WEIGHT_UNIT = 32
SHORT_BLOCK_WORDS = 10
SLOT = np.dtype([("check", "<u2"), ("weights", "i1", 2)])

FEWEST_SITES = 6  # a word that fewer sites use would be a rule for those sites
WORD_PENALTY = 0.05
NAME_PENALTY = 0.1


def choose_checks(examples: list[Example]) -> Integers:
    """For each slot the hash that gets it, which is the one that most sites use; or -1."""
    by_site: dict[int, set[int]] = {}
    for example in examples:
        hashes = np.concatenate([np.zeros(0, np.uint32), *example.page.words, *example.page.names])
        by_site.setdefault(example.site, set()).update(np.unique(hashes).tolist())
    owners = np.full(SLOTS, -1)
    for word, sites in reversed(Counter(word for each in by_site.values() for word in each).most_common()):
        if sites >= FEWEST_SITES:
            owners[word % SLOTS] = word
    return owners


def bag(lists: list[Integers], owners: Integers) -> sparse.csr_matrix:
    """A row for each list, a column for each slot, scaled as content/outline.c scales them."""
    counts = np.array([len(each) for each in lists], int)
    hashes = np.concatenate([np.zeros(0, np.uint32), *lists])
    rows = np.repeat(np.arange(len(lists)), counts)
    known = owners[hashes % SLOTS] == hashes
    cells = (counts[rows[known]] ** -0.5, (rows[known], hashes[known] % SLOTS))
    return sparse.csr_matrix(cells, (len(lists), SLOTS), np.float32)


def word_features(page: Page, rows: Integers, owners: Integers) -> sparse.csr_matrix:
    lists = [page.words[row] for row in rows]
    long = np.array([len(each) > SHORT_BLOCK_WORDS for each in lists], np.float32)
    words = bag(lists, owners)
    return sparse.hstack([sparse.diags(1 - long) @ words, sparse.diags(long) @ words], "csr")


def name_features(page: Page, rows: Integers, owners: Integers) -> sparse.csr_matrix:
    elements = {node: (index, up, top) for index, (node, up, top) in enumerate(page.elements.tolist())}
    steps = []
    for row, owner in enumerate(page.blocks[rows, 0].tolist()):
        node = owner
        while node in elements:
            index, node, top = elements[node]
            steps.append((row, index, top == elements[owner][2]))
    block, element, wraps = np.array(steps, int).reshape(-1, 3).T
    names, shape = bag(page.names, owners), (len(rows), len(elements))
    ancestors = sparse.csr_matrix((np.ones(len(steps)), (block, element)), shape, np.float32)
    wrappers = sparse.csr_matrix((wraps, (block, element)), shape, np.float32)
    return sparse.hstack([ancestors @ names, wrappers @ names], "csr")


def shape_features(page: Page, rows: Integers) -> sparse.csr_matrix:
    """Length and link share, so that the words need not stand in for what the forests see anyway."""
    _, size, linked = page.blocks[rows].T
    columns = 2 * np.minimum(np.log2(size).astype(int), 9) + (2 * linked > size)
    cells = (np.full(len(rows), 3), (np.arange(len(rows)), columns))
    return sparse.csr_matrix(cells, (len(rows), 20), np.float32)


def regress(features: sparse.csr_matrix, labels: Floats, weights: Floats, penalty: float) -> Floats:
    used = np.flatnonzero(features.getnnz(axis=0))
    narrow = features[:, used]

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        odds = narrow @ coefficients.astype(np.float32)
        cost = weights @ (np.logaddexp(0, odds) - labels * odds) + penalty / 2 * coefficients @ coefficients
        errors = (weights * (special.expit(odds) - labels)).astype(np.float32)
        return cost, narrow.T @ errors + penalty * coefficients

    fitted = np.zeros(features.shape[1])
    best = optimize.minimize(loss, fitted[used], jac=True, method="L-BFGS-B", options={"maxiter": 60})
    fitted[used] = best.x
    return fitted


class LexiconFitter:
    def __init__(self, examples: list[Example]) -> None:
        self.owners = choose_checks(examples)
        self.labels = np.concatenate([example.labels[example.rows] for example in examples])
        self.weights = np.concatenate([example.weights[example.rows] for example in examples])
        self.sites = np.concatenate([np.full(len(example.rows), example.site) for example in examples])
        shapes = sparse.vstack([shape_features(example.page, example.rows) for example in examples])
        self.designs = []
        for features, penalty in ((word_features, WORD_PENALTY), (name_features, NAME_PENALTY)):
            bags = sparse.vstack([features(example.page, example.rows, self.owners) for example in examples])
            self.designs.append((sparse.hstack([bags, shapes], "csr"), penalty))

    def fit(self, rows: NDArray[np.bool_]) -> bytes:
        """The two regressions use different slots, so their sum is both."""
        fitted = np.sum([regress(design[rows], self.labels[rows], self.weights[rows], penalty)
                         for design, penalty in self.designs], axis=0)
        lexicon = np.zeros(SLOTS, SLOT)
        lexicon["weights"] = (fitted[:2 * SLOTS].reshape(2, SLOTS).T * WEIGHT_UNIT).round().clip(-127, 127)
        lexicon["check"] = (self.owners >> 16) * lexicon["weights"].any(axis=1)
        return bytes(lexicon.tobytes())
