# The default study: all five experiments on the bundled sample, on a reduced grid.
# Copy it to start your own. A key that you leave out takes its default, which is the value
# shown here unless the comment gives another. docs/reference/config.md has a few more keys,
# and docs/glossary.md explains the terms.

name: null                # results go to results/NAME/; null: the file's stem, or `sample` for config.yaml
language: nl              # nl, en, or the folder of your own language pack

corpus:
  source: sample          # sample, openboek, litbank, or yours: a file, folder or glob, or a list of them
  folder: null            # holds openboek/ and such; else $DIENS_DATA is tried, and then a download
  passage_words: 700      # cut long documents into passages of about this length; null: never

# Further corpora, which the models of `debiasing` are tested on and never train on.
test_corpora: {}
#  news: {source: nl-news}

split:                    # by document, balanced by genre; left as here, train, dev and test files keep theirs
  dev_share: 0.15         # share of documents on which the best epoch is chosen
  test_share: 0.15        # share of documents on which the models are tested
  seed: 0                 # for drawing those documents
  dev: []                 # or name the documents of dev
  test: []                # and those of test; the rest is for training
  file: null              # or give a CSV of document,train|dev|test
  folds: null             # or cross-validate: train each model so many times, and test on every document

rewriting:
  train_with_names: false # cda and delex keep names and terms of address, in training and on dev
  repair_agreement: true  # de dochter die -> het kind dat; false is the paper's behaviour
  unseen_draw: entity     # the unseen test set draws a neopronoun set per entity or per token, or any `form` per token
  seed: 0                 # for the draw of the unseen test set
  pronoun_sets: {}        # your own, to name under experiments: {xe: xe/xem/xeer}

encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # a Hugging Face id or a folder
encoder_revision: null    # a commit or tag on the Hub; null: the latest, recorded with each model

model:                    # docs/how/model.md has the paper's values
  window: 256             # subwords that the encoder reads at once
  keep_words: 0.4         # share of words that pass the mention pruner; 1: no pruner
  antecedents: 50         # candidates per word that the pair network scores
  hidden_size: 384        # units of the pair network
  dropout: 0.2            # dropout outside the encoder; default: 0.3
  encoder_dropout: 0.0    # dropout inside the encoder; null: its own
  surface_features: true  # tell the pair network which words are spelt alike, and finer distances
  speaker_and_genre: false  # use speakers and genre as features, or hold both constant; default: true
  person_loss: 0.5        # weight of a second loss: a pronoun must find its entity with all pronouns hidden; default: 0
  number_loss: 0.0        # weight of a loss that tells the pronouns for one person from plurals and other uses
  decoding: cluster       # link a word to its likeliest cluster, or to its likeliest antecedent
  link_bias: 0.0          # added to each link's score in prediction; more links, at less precision

training:
  epochs: 4               # when training from scratch; default: 8
  continual_epochs: 3     # when going on from the undebiased model; default: 4
  learning_rate: 1.0e-3   # for all but the encoder
  encoder_learning_rate: 1.0e-4  # for the encoder
  continual_rate_factor: 0.5  # scales both rates in continual training; default: 0.3
  warmup: 0.05            # share of steps in which the rates rise; they then fall linearly to 0
  encoder_warmup_epochs: null  # the encoder's rate rises for this many epochs; null: as warmup
  max_gradient_norm: 1.0  # gradients are clipped to this norm; null: no clipping
  train_embeddings: false # also train the encoder's word embeddings
  frozen_layers: 6        # the encoder's lowest layers, left as they are and run once; default: 0
  best_epoch_by: lea      # or person_score: the score on dev that chooses the epoch; or last
  precision: auto         # fp32, bf16, or auto: bf16 where the hardware has it
  processes: 1            # per training job, each with a GPU of its own where there are GPUs
  documents_per_step: null  # over all processes; null: one for each

any_pronoun:              # what the method `any` trains on; see docs/how/any-pronoun.md
  untouched: 0.2          # share of documents that stay as they are
  kept_names: 0.25        # share of the others that keep their names and nouns
  invented: 0.2           # share of pronoun sets that are invented; the rest are hij, zij, hen and die
  neutral_weight: 3       # hen and die are drawn so many times as often as hij and zij
  stand_in: blend         # a new pronoun is read as the mean of hij and zij; neutral: as die
  ordinary_words: 0.25    # share of invented forms that are words of the corpus
  decoys: 0.04            # share of other words that the finder gets mistyped or made up
  finder_epochs: 20       # of the network that finds new pronouns; 0: none, and they are read as they are
  fresh_draw: true        # rewrite anew for each epoch

prediction:
  int8: false             # predict the test sets on a CPU with 8-bit weights; less exact, and faster on some CPUs

seeds: [0]                # a model for each; low_resource and neopronouns use the first

# The experiments that run when no target is given. Each is also a target.
run: [evaluation, debiasing, low_resource, unseen, neopronouns]

experiments:
  evaluation:
    sets: [hij, zij, hen, die]        # the pronoun sets that are compared, in every experiment
    switched: [hen, die]              # the sets that are also given to one person alone; []: none
  debiasing:                          # these are also the models of `unseen`
    methods: [cda, delex, any]        # cda (counterfactual text), delex, any; default: without any
    modes: [scratch, continual]       # train anew, or go on from the undebiased model
    cda_sets: [hen, die]              # the sets that cda trains on, each in an equal share of the documents
    skip: [cda-scratch, any-scratch, delex-continual]  # models to leave out, also for one seed: delex-scratch-seed2; default: []
  low_resource:
    sets: [hen, die]                  # the sets that its models are tested on; []: those of evaluation; default: []
    fractions: [100%, 10%, 5%, 1.25%] # of the training documents; default: also 2.5%
    counts: []                        # further sizes, as numbers of documents
    partitions: 1                     # samples of each size; default: 5
  unseen:
    detail: false                     # also each set, kept names, mixed and declared sets, typos
  neopronouns:
    sets: [dee, zem]                  # each is trained on by itself; default: dee, dij, nij, vij, zhij, zem
    fractions: [10%, 1.25%]           # of the training documents; default: 100%, 10%, 2.5%, 1.25%, 0.625%
    counts: []                        # further sizes, as numbers of documents
    partitions: 1                     # samples of each size; default: 5
  subsets:                            # how the models of low_resource and neopronouns train on their samples
    epochs: null                      # null: training.continual_epochs
    choose_epoch: false               # by dev, which can cost more than the training; false keeps the last; default: true

# Each sweep trains every combination of its values, scores on dev, and is the target sweep_NAME.
sweeps: {}
#  rates:
#    training: {learning_rate: [3e-4, 1e-3], epochs: 2}   # also `model`, `any_pronoun`, `encoder`
#    method: none          # or cda, delex, any
#    mode: scratch         # or continual

behaviour:                # short texts from templates, for the models of `debiasing`
  cases: 20               # per test and pronoun set; 0: none
  seed: 0                 # for filling in the templates

natural:                  # with language: en, the models of `debiasing` are also tested on these
  gicoref: sample         # sample, gicoref, or a file in its format
  map: sample             # sample, map, or a file in its format

# Other resolvers, which join the tables of evaluation, debiasing and unseen.
systems: {}
#  mine:
#    command: "mysystem {input} {output}"
#    format: conll         # or conllu, jsonl, text
#    version: 1            # change it to have the system run again

resources:
  threads: 1              # per training or prediction job; default: 4
  memory_mb: null         # per training or prediction job; null: estimated from the encoder and the longest document
  keep_subset_models: false  # keep the models trained on subsets; a change trains them again
  system_timeout: 3600    # seconds that another resolver may take for one test set
