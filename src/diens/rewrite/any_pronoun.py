"""The any-pronoun method's texts: for its finder, for its resolver, and to test on dev."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from diens.core.clusters import has_only_pairs
from diens.document import Document, Role
from diens.lang import Language
from diens.lang.draft import Draft, Rewritten
from diens.lang.pack import Steps
from diens.lang.pronoun_sets import PronounSet
from diens.rewrite.invented import Inventor
from diens.rewrite.pairs import find_pairs, without_marks
from diens.rewrite.pipeline import neutralise, require_marked
from diens.rewrite.pronouns import entity_keys
from diens.rewrite.typos import slip
from diens.settings import AnyPronounSettings

# Who shares a set. A draw per token also teaches that one person may use several.
_SHARING = {"document": 0.45, "entity": 0.45, "token": 0.1}
_INVENTED_FOR_FINDER = 0.8
_OTHER_PERSONS = 0.5  # the share of the finder's texts in which I and you are replaced as well


@dataclass(frozen=True, slots=True)
class Drawn(Rewritten):
    invented: Mapping[int, Role]  # the positions that got an invented pronoun


class AnyPronouns:
    def __init__(
        self,
        corpus: Iterable[Document],
        settings: AnyPronounSettings,
        language: Language,
        *,
        repair_agreement: bool = True,
        for_dev: bool = False,
    ) -> None:
        self._inventor = Inventor(corpus, language, for_dev=for_dev)
        self.settings = settings
        self._language = language
        # No token may move, so names stay where replacing them would do that.
        self._steps = Steps(not language.settings.names_keep_length, False, True, repair_agreement)
        self._neutralised: dict[str, Rewritten] = {}
        self._known = language.sets_of("gendered", "neutral")

    def for_resolver(self, document: Document, seed: str) -> Drawn:
        return self._mixture(document, Random(f"{seed}\n{document.label}"), for_finder=False)

    def for_finder(self, document: Document, seed: str) -> Drawn:
        """With decoys too, or any unknown word would be taken for a pronoun."""
        return self._mixture(document, Random(f"{seed}\n{document.label}"), for_finder=True)

    def all_invented(self, document: Document, seed: str) -> Drawn:
        """As the test set `unseen`, with an invented set for each entity."""
        document = without_marks(document, find_pairs(document, self._language))
        generator, draft = Random(f"{seed}\n{document.label}"), Draft(document)
        keys = entity_keys(document, per_entity=True)
        invented = self._swap(draft, document.pronouns, keys, lambda: self._invent(generator))
        self._neutralise(draft)
        return _drawn(draft, invented)

    def _mixture(self, document: Document, generator: Random, *, for_finder: bool) -> Drawn:
        require_marked(document)
        document = without_marks(document, find_pairs(document, self._language))
        settings, draft = self.settings, Draft(document)
        if generator.random() < settings.untouched:
            return _drawn(draft, {})
        keep_names = generator.random() < settings.kept_names
        # Beside names and nouns, a gendered pronoun stays what it was: their gender is evidence.
        has_names = keep_names or self._steps.keep_names
        known = [None if has_names and each.kind == "gendered" else each for each in self._known]
        if not for_finder:
            neutral = [each for each in self._known if each.kind == "neutral"]
            known += neutral * (settings.neutral_weight - 1)
        share = _INVENTED_FOR_FINDER if for_finder else settings.invented

        def draw() -> PronounSet | None:
            return (
                self._invent(generator) if generator.random() < share else generator.choice(known)
            )

        [sharing] = generator.choices(list(_SHARING), list(_SHARING.values()))
        sharing = "document" if has_only_pairs(document) else sharing  # its entities are not known
        keys = entity_keys(document, per_entity=sharing == "entity")
        keys = dict.fromkeys(keys, 0) if sharing == "document" else keys
        roles = document.pronouns
        if settings.few_people and generator.random() < settings.few_people:
            roles = roles if has_only_pairs(document) else _of_few_people(document, generator)
            keys = dict.fromkeys(roles, 0)
        invented = self._swap(draft, roles, keys, draw)
        if for_finder and generator.random() < _OTHER_PERSONS:
            slots = self._language.grammar.other_persons(document)
            invented |= self._swap(
                draft, slots, dict.fromkeys(slots, 0), lambda: self._invent(generator)
            )
        if not keep_names:
            self._neutralise(draft)
        if for_finder:
            self._add_decoys(draft, generator, invented)
        return _drawn(draft, invented)

    def _invent(self, generator: Random) -> PronounSet:
        return self._inventor.pronoun_set(generator, self.settings.ordinary_words)

    def _swap(
        self,
        draft: Draft,
        roles: Mapping[int, Role],
        keys: Mapping[int, int],
        draw: Callable[[], PronounSet | None],
    ) -> dict[int, Role]:
        """Positions with the same key share a set. Returns those that got an invented one."""
        set_of = cache(lambda _key: draw())
        invented: dict[int, Role] = {}
        for index, role in roles.items():
            if chosen := set_of(keys[index]):
                self._language.grammar.put_pronoun(draft, index, role, chosen)
                invented |= {} if chosen.is_established else {index: role}
        return invented

    def _neutralise(self, draft: Draft) -> None:
        """Names and nouns come out the same in each draw."""
        label = draft.source.label
        if label not in self._neutralised:
            own = Draft(draft.source)
            neutralise(own, self._language, self._steps)
            self._neutralised[label] = own.finish()
        for change in self._neutralised[label].changes:
            draft.put(change.index, change.after, change.rule)

    def _add_decoys(self, draft: Draft, generator: Random, invented: Mapping[int, Role]) -> None:
        """Made-up words and typing errors, in places where no pronoun stands."""
        document = draft.source
        mentions = {span for cluster in document.clusters for span in cluster}
        for index, token in enumerate(document.tokens):
            if generator.random() < self.settings.decoys and token.text.isalpha():
                is_mention = token.role or index in invented or (index, index + 1) in mentions
                mistyped = len(token.text) > 1 and generator.random() < 0.6
                word = slip(token.text, generator) if mistyped else self._inventor.word(generator)
                if not is_mention:
                    draft.put_word(index, word, "decoy")


def _of_few_people(document: Document, generator: Random) -> dict[int, Role]:
    """The pronouns of one entity or two, of which those with many are the likeliest."""
    keys, roles = entity_keys(document, per_entity=True), document.pronouns
    chosen = generator.choices(list(keys.values()), k=generator.choice((1, 2))) if keys else []
    return {at: roles[at] for at, key in keys.items() if key in chosen}


def _drawn(draft: Draft, invented: Mapping[int, Role]) -> Drawn:
    rewritten = draft.finish()
    return Drawn(rewritten.document, rewritten.changes, invented)
