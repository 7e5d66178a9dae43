"""Fits a forest with LightGBM, and packs it as model/model.h lays it out."""
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np

from probe import Floats, Integers

SPLITS = 31
LEAF_UNIT = 256
TREE = np.dtype([("split_count", "u1"), ("splits", "u1", (SPLITS, 3)), ("leaves", "i1", SPLITS + 1)])


@dataclass
class Recipe:
    trees: int
    rate: float
    leaves: int = SPLITS + 1
    column_share: float = 0.3
    lightest_leaf: float = 20  # as a sum of hessians, where the mean row weighs 1
    penalty: float = 50


def pack_tree(root: dict[str, Any]) -> bytes:
    """LightGBM numbers a tree's leaves just as the extractor does."""
    tree = np.zeros((), TREE)
    pending = [(root, 0)]
    while pending:
        node, leaf = pending.pop()
        if "split_index" in node:
            tree["split_count"] += 1
            threshold = int(node["threshold"]) - 128
            tree["splits"][node["split_index"]] = leaf, node["split_feature"], threshold % 256
            pending += [(node["left_child"], leaf), (node["right_child"], node["split_index"] + 1)]
        else:
            tree["leaves"][leaf] = np.clip(round(node["leaf_value"] * LEAF_UNIT), -127, 127)
    return bytes(tree.tobytes())


def fit_forest(recipe: Recipe, table: Integers, labels: Floats, weights: Floats) -> list[bytes]:
    parameters = {
        "objective": "cross_entropy",
        "boost_from_average": False,
        "learning_rate": recipe.rate,
        "max_delta_step": 127 / LEAF_UNIT / recipe.rate,
        "num_leaves": recipe.leaves,
        "feature_fraction": recipe.column_share,
        "min_sum_hessian_in_leaf": recipe.lightest_leaf,
        "lambda_l2": recipe.penalty,
        "max_bin": 63,
        "use_missing": False,
        "force_col_wise": True,
        "num_threads": 1,
        "deterministic": True,
        "verbosity": -1,
    }
    rows = lightgbm.Dataset(table.astype(np.float32) + 128, labels, weight=weights / weights.mean())
    trees = lightgbm.train(parameters, rows, recipe.trees).dump_model()["tree_info"]
    return [pack_tree(tree["tree_structure"]) for tree in trees]
