# The any-pronoun method in detail: three seeds of a small encoder, also on each neopronoun set,
# on mixed and declared sets, and on typing errors.

corpus:
  source: openboek

split:
  dev: [Hugo_DeEllendigen]
  test: [Tolstoy_AnnaKarenina, Verne_ReisOmDeWereld]

model: {link_bias: 1}
training: {epochs: 3, continual_epochs: 3, continual_rate_factor: 0.5, frozen_layers: 6}
seeds: [0, 1, 2]
run: [debiasing, unseen]

experiments:
  debiasing:
    methods: [cda, delex, any]
    modes: [continual]
    skip: [cda-continual-seed1, cda-continual-seed2, delex-continual-seed1, delex-continual-seed2]
  unseen: {detail: true}

resources:
  threads: 1
