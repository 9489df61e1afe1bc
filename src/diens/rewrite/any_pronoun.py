"""The any-pronoun method's text, in which only context shows that a word is a pronoun."""

from collections.abc import Callable, Iterable
from functools import cache
from random import Random

from diens.document import Document
from diens.rewrite.draft import Draft, Rewritten
from diens.rewrite.invented import Inventor
from diens.rewrite.pipeline import neutralise, require_marked
from diens.rewrite.pronoun_sets import PronounSet, pronoun_sets
from diens.rewrite.pronouns import entity_keys
from diens.settings import AnyPronounSettings

# Who shares a set. A draw per token also teaches that one person may use several.
_SHARING = {"document": 0.45, "entity": 0.45, "token": 0.1}


class AnyPronouns:
    def __init__(
        self,
        corpus: Iterable[Document],
        settings: AnyPronounSettings,
        *,
        language: str = "nl",
        repair_agreement: bool = True,
        for_dev: bool = False,
    ) -> None:
        self._inventor = Inventor(corpus, language, for_dev=for_dev)
        self._settings = settings
        self._language = language
        self._repair_agreement = repair_agreement
        sets = pronoun_sets(language).values()
        self._neutral = [each for each in sets if each.kind == "neutral"]
        self._gendered = [each for each in sets if each.kind == "gendered"]

    def rewrite(self, document: Document, seed: str) -> Rewritten:
        """One draw from the mixture that the method trains on."""
        require_marked(document)
        settings, generator = self._settings, Random(f"{seed}\n{document.label}")
        if generator.random() < settings.untouched:
            return Rewritten(document, ())
        keep_names = generator.random() < settings.kept_names
        # Beside names and nouns, a gendered pronoun stays what it was: their gender is evidence.
        known = [*self._neutral, *([None] if keep_names else self._gendered)]

        def draw() -> PronounSet | None:
            if generator.random() < settings.invented:
                return self._inventor.pronoun_set(generator, settings.ordinary_words)
            return generator.choice(known)

        [sharing] = generator.choices(list(_SHARING), list(_SHARING.values()))
        draft = self._draft(document, sharing, draw, keep_names=keep_names)
        self._add_decoys(draft, generator)
        return draft.finish()

    def all_invented(self, document: Document, seed: str) -> Rewritten:
        """As the test set `unseen`, with an invented set for each entity."""
        generator = Random(f"{seed}\n{document.label}")

        def draw() -> PronounSet:
            return self._inventor.pronoun_set(generator, self._settings.ordinary_words)

        return self._draft(document, "entity", draw, keep_names=False).finish()

    def _draft(
        self,
        document: Document,
        sharing: str,
        draw: Callable[[], PronounSet | None],
        *,
        keep_names: bool,
    ) -> Draft:
        draft = Draft(document)
        keys = entity_keys(document, per_entity=sharing == "entity")
        set_of = cache(lambda _key: draw())
        for index, role in document.pronouns.items():
            if chosen := set_of(None if sharing == "document" else keys[index]):
                draft.put_word(index, chosen.form(role), "pronoun")
        neutralise(
            draft,
            self._language,
            keep_names=keep_names,
            keep_nouns=keep_names,
            repair_agreement=self._repair_agreement,
        )
        return draft

    def _add_decoys(self, draft: Draft, generator: Random) -> None:
        """Made-up words that are no pronouns, or any unknown word would be taken for one."""
        document = draft.source
        mentions = {span for cluster in document.clusters for span in cluster}
        for index, token in enumerate(document.tokens):
            plain = token.text.isalpha() and not token.role and (index, index + 1) not in mentions
            if generator.random() < self._settings.decoys and plain:
                draft.put_word(index, self._inventor.word(generator), "decoy")
