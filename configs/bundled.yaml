# The resolver that comes with diens, for Dutch and English; see resources/resolver/README.md. Train it with
#   snakemake --cores all results/bundled/models/any-scratch-seed0 --configfile configs/bundled.yaml
# It needs `make tagger`.

corpus:
  source: openboek
  passage_words: 700

split:
  dev: [Hugo_DeEllendigen]
  test: [Tolstoy_AnnaKarenina, Verne_ReisOmDeWereld]

mix:  # a list of shares is by epoch, so that training ends mostly on Dutch
  written: {source: written, renamings: 3, share: 11%}
  litbank: {source: litbank, share: [50%, 7%]}
  gum: {source: gum, use: [train, dev], share: [50%, 16%], entities: person}  # LitBank labels few things too
  gap: {source: gap, use: [train, dev], share: 20%}
  alpino: {source: alpino, share: 0}  # it has no clusters, and teaches the finder alone
  modern: {source: data/modern-nl/dev.jsonl, use: dev, optional: true}

encoder: FacebookAI/xlm-roberta-base
encoder_revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089

model:
  window: 384
  dropout: 0.2
  standardise: true
  person_loss: 0.5
  pronoun_link_bias: -1.5
  speaker_and_genre: false

training:
  epochs: 6
  learning_rate: 6.0e-4
  encoder_learning_rate: 6.0e-4
  frozen_layers: 4
  adapter_rank: 16
  documents_per_step: 4
  weigh_by_length: true
  best_epoch_by: person_score

any_pronoun: {untouched: 0.45, kept_names: 0.9, invented: 0.25, finder_epochs: 36, dictionary: true}
run: [debiasing, unseen]

experiments:
  debiasing: {methods: [any], modes: [scratch]}
