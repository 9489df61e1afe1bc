# Train on LitBank, debias, and test on GICoref and MAP; see docs/tasks/english.md.
# It needs `make tagger`. To try it on the bundled sample, add
#   --config 'corpus={source: sample}' 'natural={gicoref: sample, map: sample}'

language: en

corpus:
  source: litbank

split: {dev_share: 0.1, test_share: 0.1}

natural: {gicoref: gicoref, map: map}

rewriting:
  train_with_names: true  # natural text has names; in English the any-pronoun method always keeps them

encoder: distilbert/distilroberta-base
training:
  epochs: 3
  continual_epochs: 2
  continual_rate_factor: 0.5
  frozen_layers: 2
any_pronoun: {invented: 0.4, finder_epochs: 10}  # LitBank is twice the size of OpenBoek
behaviour: {cases: 0}
run: [debiasing, unseen]

experiments:
  debiasing: {methods: [cda, any], modes: [continual]}
