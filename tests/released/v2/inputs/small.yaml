corpus: {source: stories.inline}
split: {dev: [tas, jas], test: [sleutel, hoed]}
encoder: encoder
model: {hidden_size: 16, dropout: 0, keep_words: 1, speaker_and_genre: false}
training: {epochs: 40, learning_rate: 0.005, encoder_learning_rate: 0.005, precision: fp32}
run: evaluation
experiments:
  evaluation: {sets: [hij, die]}
behaviour: {cases: 0}
resources: {threads: 1}
