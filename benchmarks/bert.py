# /// script
# dependencies = ["torch", "transformers"]
# ///
"""Prints the seconds that one BERT-base pass takes over the JSON list of sentences on stdin.

It has an environment of its own, as transformers needs an older tokenizers than oprank does.
"""

import json
import sys
import time
from itertools import batched

import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "google-bert/bert-base-uncased"


def main() -> None:
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    sentences = json.load(sys.stdin)
    started = time.perf_counter()
    sentences.sort(key=lambda sentence: len(tokenizer.tokenize(sentence)))
    with torch.inference_mode():
        for batch in batched(sentences, 32):
            model(**tokenizer(list(batch), padding=True, truncation=True, return_tensors="pt"))
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main()
