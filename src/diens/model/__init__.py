"""Word-level coreference (Dobrovolskii 2021) on any Hugging Face encoder."""
