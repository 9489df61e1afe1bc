# For reference/config.md: the keys that no comment in config.yaml explains.

model.standardise: >-
  scale each dimension of the encoder's output to the same spread, and start the bilinear score at
  zero; for encoders with outlier dimensions, as XLM-R
model.pronoun_link_bias: >-
  added as well to a link between two third-person pronouns; below 0, names and nouns count for more
model.layers: "use only this many of the encoder's lowest layers; null: all"
any_pronoun.few_people: >-
  the share of the rewritten texts in which only one or two people get a new set, and the others keep theirs
any_pronoun.given_stand_ins: >-
  the share of the texts in which invented pronouns are read as their stand-ins, whatever a finder says
word_head.words: >-
  for the [word head](../how/any-pronoun.md#the-word-head) that the target `bundle` trains: how many words it reads
  of each corpus in `mix`, and of the main one as `corpus`; 20,000 of one that is not named
word_head.epochs: its passes over those words
word_head.labellers: by language, a Hugging Face model for named entities whose labels replace the corpora's
training.adapter_rank: >-
  train low-rank adapters (LoRA) of this rank on each linear map above `frozen_layers`, and not the
  encoder's own weights; 0: no adapters
training.weigh_by_length: within a step, a document counts in proportion to its words
training.continual_schedule: >-
  `fresh` starts the rates anew; `resumed` takes up the parent's at its best epoch,
  [as the paper's code does](../tasks/paper.md#what-the-authors-code-does)
rewriting.more_nouns: >-
  in Dutch, also replace the five nouns that the paper's code has and its Appendix A lacks; the
  any-pronoun method does not

corpus.word_limit: >-
  divide a longer document into the fewest parts of at most this mean length, with equally many
  sentences each; null: no limit
corpus.share: >-
  the share of the training documents that an epoch takes, or a list of them by epoch, of which the
  last holds for later ones
mix: further corpora [to train on](../tasks/study.md#several-corpora-and-languages), by a name of your choice
mix.NAME.source: the name of a [public corpus](corpora.md), or a file, folder or glob
mix.NAME.language: "null: a public corpus's own, or else the study's"
mix.NAME.use: train on it, choose the epoch by it, or both if it has a split of its own
mix.NAME.share: as `corpus.share`; with 0 it teaches only the finder
mix.NAME.renamings: how many copies to add, in which people have each other's names
mix.NAME.entities: keep only the clusters of these CoNLL-U entity types, as `person`; none keeps all
mix.NAME.teacher: a resolver, as `en-large`, whose clusters replace the labels of what is trained on
mix.NAME.optional: if the source is missing, warn and leave it out

sweeps.NAME.encoder: the encoders to try
sweeps.NAME.model: keys of `model`, each with a value or a list of values
sweeps.NAME.training: the same for `training`
sweeps.NAME.any_pronoun: the same for `any_pronoun`
sweeps.NAME.method: how the sweep's models are debiased
sweeps.NAME.mode: train anew, or go on from the undebiased model

systems.NAME.command: a shell command that reads `{input}` and writes `{output}`
systems.NAME.format: the format of those files
systems.NAME.version: change it to have the system run again

test_corpora.NAME.source: the name of a [public corpus](corpora.md), or a file, folder or glob
test_corpora.NAME.sets: the test sets to make of it; none is all that the models of `debiasing` get
test_corpora.NAME.optional: if the source is missing, warn and leave it out
