# The default size of the resolver that comes with diens, for Dutch and English. It needs `make tagger`.
#   snakemake --cores all bundle --configfile configs/bundled.yaml

corpus:
  source: openboek
  passage_words: 550
  share: 40%

split:
  dev: [Hugo_DeEllendigen]
  test: [Tolstoy_AnnaKarenina, Verne_ReisOmDeWereld]

mix:  # a list of shares is by epoch
  written: {source: written, renamings: 1, share: 13%}
  litbank: {source: litbank, share: [25%, 15%, 10%, 7%]}
  gum: {source: gum, share: [30%, 22%], entities: [person, organization, place, object, animal, plant, substance]}
  gap: {source: gap, share: [10%, 18%]}
  taught: {source: gap, teacher: en-large, share: 17%}  # with all its clusters
  winogrande: {source: winogrande, share: [4%, 8%]}
  nl_news: {source: nl-news, use: dev}  # for the calibration
  en_news: {source: en-news, use: dev}

encoder: FacebookAI/xlm-roberta-base
encoder_revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089

model:
  layers: 10
  window: 384
  dropout: 0.2
  standardise: true
  person_loss: 0.5
  number_loss: 1
  pronoun_link_bias: -1.5
  speaker_and_genre: false

training:
  epochs: 11
  learning_rate: 6.0e-4
  encoder_learning_rate: 6.0e-4
  frozen_layers: 3
  adapter_rank: 16
  documents_per_step: 3
  weigh_by_length: true
  best_epoch_by: last

any_pronoun: {untouched: 0.35, few_people: 0.85, kept_names: 1, invented: 0.3, finder_epochs: 0, given_stand_ins: 0.6}

word_head:
  words: {corpus: 14000, written: 36000, litbank: 4000, gum: 24000, gap: 0, taught: 16000, winogrande: 1000}
  epochs: 6
  labellers: {en: dslim/bert-base-NER}  # it tells people from other names better than the tagger

run: [debiasing]

experiments:
  debiasing: {methods: [any], modes: [scratch]}
