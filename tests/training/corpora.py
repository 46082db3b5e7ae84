"""Tiny generated corpora whose structure a model can learn in seconds.

A story's first sentence announces, its last concludes, and the two that hold "crucially" are its
highlights. Each story and each section keeps to the nouns of one topic.
"""

import json
import random

TOPICS = {
    "harbour": "ferry anchor tide sailor cargo dock mast buoy rudder crew lighthouse pier",
    "kitchen": "flour oven butter dough yeast ladle pepper onion skillet broth crust sugar",
    "orchard": "apple branch blossom ladder harvest root graft cider basket bark pear seedling",
    "railway": "engine signal platform ticket tunnel carriage sleeper guard siding horn rail fare",
    "theatre": "actor curtain stage script balcony costume prompt encore usher matinee prop scene",
    "weather": "cloud frost thunder breeze drizzle hail forecast gale mist rainbow sleet storm",
}
VERBS = ["moved", "changed", "followed", "needed", "replaced", "delayed", "helped", "reached"]
MIDDLES = [
    "The {} {verb} the {} and the {} near the {}.",
    "It was the {} that {verb} the {} with a {} for the {}.",
    "A {} from New York {verb} the {} because the {} was in the {}.",
    "They said that the {} {verb} a {} of the {} by the {}.",
]


def sentence(chance, topic, pattern=None):
    nouns = chance.sample(TOPICS[topic].split(), 4)
    return (pattern or chance.choice(MIDDLES)).format(*nouns, verb=chance.choice(VERBS))


def story(chance, name):
    topic = chance.choice(list(TOPICS))
    sentences = [sentence(chance, topic) for _ in range(chance.randint(16, 20))]
    keys = chance.sample(range(1, len(sentences) - 1), 2)
    for index in keys:
        sentences[index] = sentence(chance, topic, "Crucially, the {} {verb} every {}, {} and {}.")
    sentences[0] = sentence(chance, topic, "Officials announced today that a {} {verb} the {}.")
    sentences[-1] = sentence(chance, topic, "In the end nobody minded that the {} {verb} the {}.")
    text = "DOVER, England (CNN) -- " + "\n\n".join(sentences)
    return {"id": name, "text": text, "summary": [sentences[index] for index in keys]}


def prose(chance, name):
    sections = []
    for topic in chance.sample(list(TOPICS), 4):
        paragraphs = [
            " ".join(sentence(chance, topic) for _ in range(chance.randint(3, 5))) for _ in range(3)
        ]
        sections.append({"heading": f"The {topic}", "level": 1, "paragraphs": paragraphs})
    return {"id": name, "title": "Four places", "sections": sections}


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def write_corpus(folder, stories=40, articles=12):
    """The sets `cnn` and `notes`. Their dev and test splits are a quarter of the size."""
    chance = random.Random(0)
    for name, make, size in (("cnn", story, stories), ("notes", prose, articles)):
        for split, count in (("train", size), ("dev", size // 4), ("test", size // 4)):
            records = [make(chance, f"{name}-{split}-{number}") for number in range(count)]
            write_records(folder / f"{name}.{split}.jsonl", records)
    return folder
