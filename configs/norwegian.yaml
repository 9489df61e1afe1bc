# The study in Norwegian Bokmål, on NARC (Mæhlum et al. 2022) with its published split: undebiased,
# CDA for hen, and the any-pronoun method. NARC is downloaded. Its texts may not be redistributed,
# and the test sets and the report hold them.
# A short recipe, of a little over an hour on one core; for stronger models, set corpus.share to 100%.

language: nb

corpus:
  source: narc
  passage_words: 450
  share: 34%  # three epochs see each training document once

encoder: FacebookAI/xlm-roberta-base
encoder_revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089

model:
  window: 384
  dropout: 0.2
  standardise: true
  person_loss: 0.5
  speaker_and_genre: false

training:
  epochs: 3
  continual_epochs: 1
  continual_rate_factor: 0.5
  learning_rate: 6.0e-4
  encoder_learning_rate: 6.0e-4
  frozen_layers: 4
  adapter_rank: 16
  documents_per_step: 2
  weigh_by_length: true
  best_epoch_by: person_score

any_pronoun: {finder_epochs: 12}
run: [debiasing, unseen]

experiments:
  evaluation: {sets: [han, hen]}
  debiasing: {methods: [cda, any], modes: [continual]}

resources:
  threads: 1
