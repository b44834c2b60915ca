"""One pass over the cases that counts labels, words and n-grams, in bounded memory."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np

from hmn.inference.expert import AnyVocabulary
from hmn.taxonomy.asides import Aside
from hmn.text.cleaning import clean
from hmn.text.cutting import cutter, is_word
from hmn.text.vocabulary import FIRST_WORD, Ids, Vocabulary, distinct, gram_keys, gram_of
from hmn_export.data.corpus import EXCERPT, LabelledCase
from hmn_export.settings import Settings

# Training reads this many windows of a case; labels seldom rest on what comes later.
WINDOWS_LEARNED = 2
_MOST_WORDS_COUNTED = 3_000_000
_CASES_PER_MERGE = 5000


def learned_text(fact: str, asides: Sequence[Aside], settings: Settings) -> str:
    return clean(fact, asides).text[: WINDOWS_LEARNED * settings.window]


def fingerprint(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


class TextCounts(Protocol):
    """Counts what clean texts are made of, and chooses a vocabulary."""

    def add(self, text: str, *, public: bool) -> None: ...

    def vocabulary(self) -> AnyVocabulary: ...


class CorpusCounts:
    """Counts the labels and sources itself, and has the text counted for the vocabulary."""

    def __init__(self, texts: TextCounts, asides: Sequence[Aside], settings: Settings) -> None:
        self.cases = 0
        self.articles: Counter[str] = Counter()
        self.sources: Counter[str] = Counter()
        self.texts = texts
        self._digest = hashlib.sha256()
        self._asides, self._settings = asides, settings

    @property
    def digest(self) -> str:
        """Changes with any case or label, so that a run resumes only on its own data."""
        return self._digest.hexdigest()[:16]

    def add_case(self, case: LabelledCase) -> None:
        self._digest.update(repr((case.fact, case.articles, case.charges)).encode())
        # A name in an excerpt would be counted twice, and so enter the vocabulary too soon.
        if case.kind == EXCERPT:
            return
        self.cases += 1
        self.articles.update(case.articles)
        if case.source:
            self.sources[case.source] += 1
        self.texts.add(learned_text(case.fact, self._asides, self._settings), public=False)

    def add_public(self, texts: Iterable[str]) -> None:
        """Definitions and model-written texts name nobody, so their rare words may stay."""
        for text in texts:
            self._digest.update(text.encode())
            self.texts.add(learned_text(text, self._asides, self._settings), public=True)


class WordCounts:
    """Counts words, characters and pairs of characters, and chooses a vocabulary."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._cut = cutter(settings.segmenter)
        self._words: Counter[str] = Counter()
        self._gram_keys = np.zeros(0, dtype=np.int64)
        self._gram_counts = np.zeros(0, dtype=np.int64)
        self._pending: list[Ids] = []

    def add(self, text: str, *, public: bool) -> None:
        """Counts each word and gram of a clean text once, or more if the text is public."""
        weight = self._settings.min_cases if public else 1
        self._words.update([*set(self._cut(text))] * weight)
        self._pending += [distinct(gram_keys(text))] * -(-weight // 2)
        if len(self._pending) >= _CASES_PER_MERGE:
            self._merge()

    def vocabulary(self) -> Vocabulary:
        self._merge()
        settings = self._settings
        ranked = sorted(self._words.items(), key=lambda entry: (-entry[1], entry[0]))
        words = [word for word, n in ranked if n >= settings.min_cases and is_word(word)]
        commonest = np.argsort(-self._gram_counts, kind="stable")[: settings.max_grams]
        kept = np.sort(commonest[self._gram_counts[commonest] >= settings.min_cases])
        grams = [gram_of(key) for key in self._gram_keys[kept].tolist()]
        words = sorted(words[: settings.max_words])
        counts = np.r_[[self._words[word] for word in words], self._gram_counts[kept]]
        common = np.sort(np.argsort(-counts, kind="stable")[: settings.common_features])
        return Vocabulary(settings.segmenter, words, grams, (common + FIRST_WORD).tolist())

    def _merge(self) -> None:
        fresh = np.concatenate([self._gram_keys[:0], *self._pending])
        keys, counts = np.unique(fresh, return_counts=True)
        self._gram_keys, places = np.unique(np.r_[self._gram_keys, keys], return_inverse=True)
        self._gram_counts = np.bincount(places, np.r_[self._gram_counts, counts]).astype(np.int64)
        self._pending.clear()
        if len(self._words) > _MOST_WORDS_COUNTED:
            self._words = Counter(dict(self._words.most_common(_MOST_WORDS_COUNTED // 2)))
