# The tagger, for those who use conda. Install diens into this environment with pip.
name: diens
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - pip
  - spacy >=3.8.13,<3.9
  - spacy-model-nl_core_news_md 3.8.0
  - spacy-model-en_core_web_sm 3.8.0
