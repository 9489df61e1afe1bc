encoder: encoder
model:
  hidden_size: 16
  dropout: 0
  speaker_and_genre: false
  word_classes: true
  discourse_features: true
training:
  epochs: 80
  learning_rate: 0.005
  encoder_learning_rate: 0.005
  precision: fp32
  singletons: true
any_pronoun:
  finder_epochs: 0
  masked: 0.2
