"""What the `key` method weighs. A key score counts from 0 to 1, the text's best being 1."""

# Times a sentence's cosine to the mean meaning of the text that is summarized.
CENTRALITY = 0.4
# Times its greatest cosine to a sentence that is already in the summary.
REDUNDANCY = 0.45
# Times the share of its section's due, by length, that the summary has already taken.
COVERAGE = 0.2
# For the first sentence of a section, and once more for the first of the whole text.
OPENING = 0.05
# Past `BRIEF` words, a sentence's key score is divided by its length to the power `BREVITY`. That
# is for a summary of a tenth of the text: a smaller one can afford longer sentences.
BRIEF, BREVITY = 15, 0.45

# The rest serve the reader and not ROUGE.
# Against a list item, quotation or aside, where there is body text.
NOT_BODY = 0.5
# Against a sentence under "Acknowledgements", "Licence" and the like.
BACK_MATTER = 1.0
# Against each thing that makes a sentence a poor ambassador: see `readable.blemishes`.
BLEMISH = 0.15
# From this cosine on, a sentence says again what the summary says, and is the last resort.
SAME_MEANING = 0.92
