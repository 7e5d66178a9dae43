#!/usr/bin/env python3
"""Embeds texts with ONNX Runtime on one core. Input and output are those of embed-texts."""
import argparse
import base64
import json
import os
import sys
import time

os.environ["TOKENIZERS_PARALLELISM"] = "false"

import numpy  # noqa: E402
import onnxruntime  # noqa: E402
from huggingface_hub import hf_hub_download  # noqa: E402
from tokenizers import Tokenizer  # noqa: E402

REPOSITORY = "Xenova/all-MiniLM-L6-v2"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model", choices=["model.onnx", "model_quantized.onnx"])
parser.add_argument("batch", type=int)
options = parser.parse_args()

tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
tokenizer.enable_truncation(128)
tokenizer.enable_padding()
settings = onnxruntime.SessionOptions()
settings.intra_op_num_threads = settings.inter_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, f"onnx/{options.model}"), settings)

texts = json.load(sys.stdin)
results = []
seconds = 0.0
for first in range(0, len(texts), options.batch):
    encodings = tokenizer.encode_batch(texts[first:first + options.batch])
    ids = numpy.array([encoding.ids for encoding in encodings])
    masks = numpy.array([encoding.attention_mask for encoding in encodings])
    start = time.process_time()
    states = session.run(None, {"input_ids": ids, "attention_mask": masks, "token_type_ids": ids * 0})[0]
    seconds += time.process_time() - start
    for row, mask, state in zip(ids, masks == 1, states):
        results.append({"tokens": row[mask].tolist(), "floats": base64.b64encode(state[mask].mean(0)).decode()})
json.dump({"seconds": seconds, "texts": results}, sys.stdout)
