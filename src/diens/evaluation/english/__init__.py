"""The natural English test data of Cao & Daumé III (2020): GICoref and MAP."""

LANGUAGE = "en"
NATURAL = "natural"  # stands where a corpus's test sets have `test`
SAMPLES = {"gicoref": "en/natural.conll", "map": "en/map.csv"}  # under resources/
