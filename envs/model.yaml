# Training and prediction, with --software-deployment-method conda.
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - accelerate >=1.10,<2
  - filelock >=3.13
  - huggingface_hub >=1.3
  - numpy >=2.4.5
  - onnx >=1.17,<2
  - onnxruntime >=1.20,<2
  - peft >=0.18,<1
  - protobuf >=4.25
  - psutil >=5.9
  - pyarrow >=17
  - pydantic >=2.11,<3
  - pytorch >=2.6,<3
  - pyyaml >=6.0.3
  - regex >=2024.4
  - safetensors >=0.5
  - scipy >=1.15
  - sentencepiece >=0.2.1
  - tokenizers >=0.22
  - tqdm >=4.66
  - transformers >=5,<6
  - pip
  - pip:
      - chardet >=7.8,<8
      - lemminflect >=0.2.3,<0.3  # for the any-pronoun method in English
