"""What the network says about each word: the contract between training and decoding."""

OUTSIDE, BEGINS, CONTINUES = range(3)
NOTHING, PROBLEM, REQUEST, PRAISE, VERDICT = range(5)

# What an opinion can be about without naming it. The first stands for no such thing.
IMPLIED_FEATURES = (
    "", "price", "speed", "stability", "durability", "quality", "ease of use", "installation",
    "compatibility", "difficulty", "length", "gameplay", "appearance", "sound", "size", "weight",
    "comfort", "delivery", "staff", "communication", "billing", "claims", "coverage", "login",
    "content", "accuracy",
)  # fmt: skip

# Columns of a word's output.
TARGET = slice(0, 3)  # outside, begins or continues a target
OPINION = slice(3, 6)  # the same, for opinion words
ORIENTATION = slice(6, 9)  # in the order of `ORIENTATIONS`
PHRASE = slice(9, 12)  # outside, begins or continues the statement of an opinion
KIND = slice(12, 17)  # what that statement is: from NOTHING to VERDICT
IMPLIED = slice(17, 17 + len(IMPLIED_FEATURES))
NO_TARGET = IMPLIED.stop  # an opinion word's score for having no named target ...
QUERY = slice(NO_TARGET + 1, NO_TARGET + 33)  # ... against query . key - log(1 + distance)
KEY = slice(QUERY.stop, QUERY.stop + 32)  # for each other word
OUTPUTS = KEY.stop

# A second head gives each piece a vector. Their sum over some words is what those mean.
VECTOR_LAYERS = (0, 2, 5)

LAYERS = 6
WIDTH = 384
ATTENTION_HEADS = 12
WINDOW = 96  # word pieces read at once, without the opening and closing ones

TOKENIZER_KEY = "tokenizer"  # the ONNX metadata entry that holds tokenizer.json
