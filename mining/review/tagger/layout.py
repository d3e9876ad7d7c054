"""What the network says about each word: the contract between training and decoding."""

OUTSIDE, BEGINS, CONTINUES = range(3)

# Columns of a word's output.
TARGET = slice(0, 3)  # outside, begins or continues a target
OPINION = slice(3, 6)  # the same, for opinion words
ORIENTATION = slice(6, 9)  # in the order of `ORIENTATIONS`
NO_TARGET = 9  # an opinion word's score for having no named target ...
QUERY = slice(10, 42)  # ... against query . key - log(1 + distance) for each other word
KEY = slice(42, 74)
OUTPUTS = 74

LAYERS = 6
WIDTH = 384
ATTENTION_HEADS = 12
WINDOW = 96  # word pieces read at once, without the opening and closing ones

TOKENIZER_KEY = "tokenizer"  # the ONNX metadata entry that holds tokenizer.json
