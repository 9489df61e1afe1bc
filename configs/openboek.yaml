# The reference run: the paper's five experiments on OpenBoek (van Cranenburgh & van Noord 2022,
# CC BY 4.0), the openings of nine Dutch novels.
# It needs `make tagger`, for the further test corpora.

corpus:
  source: openboek
  passage_words: 450

split:
  dev: [Hugo_DeEllendigen]
  test: [Tolstoy_AnnaKarenina, Verne_ReisOmDeWereld]

test_corpora:  # modern text; every further set costs a prediction by each of nine models
  news: {source: nl-news, sets: [hij, hen, die, one_keep, one_hen, one_die]}
  modern: {source: data/modern-nl/dev.jsonl, sets: [hij, hen, die, one_keep, one_hen, one_die], optional: true}

encoder: FacebookAI/xlm-roberta-base
encoder_revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089

model:
  window: 384
  dropout: 0.2
  standardise: true
  person_loss: 0.5
  speaker_and_genre: false

training:
  epochs: 4
  continual_epochs: 2
  continual_rate_factor: 0.5
  learning_rate: 6.0e-4
  encoder_learning_rate: 6.0e-4
  frozen_layers: 4
  adapter_rank: 16

seeds: [0, 1, 2]

experiments:
  evaluation:
    sets: [hij, hen, die]
  debiasing:  # three seeds of the undebiased model and of continual CDA, and one of the others
    methods: [cda, delex, any]
    skip:
      - delex-scratch
      - any-scratch
      - cda-scratch-seed1
      - cda-scratch-seed2
      - delex-continual-seed1
      - delex-continual-seed2
      - any-continual-seed1
      - any-continual-seed2
  low_resource:
    sets: [hen, die]
    partitions: 3
  neopronouns:
    sets: [dee, zem]
    fractions: []
    counts: [3, 15]  # as in the paper
    partitions: 1
  subsets: {epochs: 4, choose_epoch: false}

behaviour: {cases: 0}

resources:
  threads: 1
