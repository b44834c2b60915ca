"""Ranks a library for one case: by the offence, then by the counts, then by the words."""

import sqlite3
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from hmn.library.comparison import compare, quoted
from hmn.library.counts import ComparedCount
from hmn.library.entry import Sought
from hmn.library.index import Floats, Index, Mask, Places
from hmn.library.library import Library, indexer, read_heading, read_text
from hmn.library.results import (
    CaseHeading,
    NoteCode,
    SearchNote,
    SentenceSpread,
    SimilarCase,
    SimilarCases,
    SimilarQuery,
)
from hmn.library.spread import spread_of
from hmn.library.traits import Grams, ranking, share_a_bracket, traits_of
from hmn.library.wording import imposed_sentences, offence_in_words
from hmn.messages import say
from hmn.results import ModelInfo

# Of a case with more counts, the first so many rank the library, or get their sentences shown.
_MOST_RANKING = 12
_MOST_SPREADS = 200
# A first instance, an appeal and a retrial.
_MOST_INSTANCES = 3


def search(library: Library, sought: Sought, query: SimilarQuery, model: ModelInfo) -> SimilarCases:
    """The nearest cases, and how the nearest defendants were sentenced."""
    with library.searching() as (connection, index):
        return _Search(connection, index, sought, query).answer(model)


class _Search:
    def __init__(
        self, connection: sqlite3.Connection, index: Index, sought: Sought, query: SimilarQuery
    ) -> None:
        self._connection, self._index, self._sought, self._query = connection, index, sought, query
        self._notes: list[SearchNote] = []
        self._distances: dict[int, Floats] = {}
        self._heading = cache(partial(read_heading, connection))
        self._allowed = self._filtered()

    def answer(self, model: ModelInfo) -> SimilarCases:
        sought, index = self._sought, self._index
        cases = [self._hit(row, score) for row, score in self._ranked()]
        if not sought.counts:
            self._note("no_offence")
        elif not cases:
            self._note("nothing_near")
        spreads = [own for count in sought.counts[:_MOST_SPREADS] if (own := self._spread(count))]
        others = (rows for name, rows in index.indexers.items() if name != indexer(model.version))
        if stale := int((index.mask_of(*others) & index.alive).sum()):
            self._note("stale_index", count=stale)
        return SimilarCases(model, int(self._allowed.sum()), cases, spreads, self._notes)

    def _note(self, code: NoteCode, **values: object) -> None:
        if (note := SearchNote(code, *say(f"library.{code}", **values))) not in self._notes:
            self._notes.append(note)

    def _filtered(self) -> Mask:
        index, query = self._index, self._query
        allowed = index.alive.copy()
        if not query.include_sealed:
            allowed &= np.array(index.sealed) == 0
        if query.among is not None:
            ids, asked = set(query.among), "SELECT number FROM entries WHERE id = ?"
            numbers = [n for id in ids for (n,) in self._connection.execute(asked, [id])]
            allowed &= np.isin(np.array(index.numbers), numbers)
            if missing := len(ids) - int(allowed.sum()):
                self._note("not_in_library", count=missing)
        if query.article:
            allowed &= self._having(query.article)
        if name := query.province:
            own = (rows for key, rows in index.provinces.items() if key and name.startswith(key))
            allowed &= index.mask_of(*own)
        if day := query.since:
            allowed &= np.array(index.days) >= day.year * 10_000 + day.month * 100 + day.day
        return allowed

    def _having(self, *articles: str) -> Mask:
        tables = self._index.counts
        return self._index.mask_of(*(tables[own].entries for own in articles if own in tables))

    def _ranked(self) -> Iterator[tuple[int, float]]:
        sought, query, tuned = self._sought, self._query, ranking()
        articles = {count.article for count in sought.counts}
        shared = np.zeros(len(self._allowed), np.float32)
        for article in articles:
            shared += self._having(article)
        if sought.vector:
            cosines = self._index.cosines(sought.vector)
        else:
            lengths = np.array(self._index.offences, np.float32) * len(articles)
            cosines = (shared / np.sqrt(np.maximum(lengths, 1))).astype(np.float32)
        is_near = (shared > 0) | (cosines >= tuned.least_cosine) if articles else False
        rows = (self._allowed & (is_near | (query.among is not None))).nonzero()[0]
        by_words = tuned.words if len(sought.words) else 0
        likeness = 1 - tuned.counts - by_words + tuned.counts * self._likeness()[rows]
        # Among cases of other offences, the words still tell.
        by_offence = 0.05 + 0.95 * cosines[rows]
        if query.among is None:
            kept = _best(by_offence * likeness, tuned.shortlist)
            rows, likeness, by_offence = rows[kept], likeness[kept], by_offence[kept]
        if by_words and len(rows):
            words = _word_cosines(sought.words, [self._words(row) for row in rows.tolist()])
            likeness += by_words * words * (1 + tuned.half_words) / (words + tuned.half_words)
        scores = by_offence * likeness
        for place in _best(scores, query.top_k):
            yield int(rows[place]), round(float(scores[place]), 4)

    def _likeness(self) -> Floats:
        """For each entry, how near its best count is to each of the case's, on average."""
        counts = self._sought.counts[:_MOST_RANKING]
        total = np.zeros(len(self._allowed), np.float32)
        for count in counts:
            if table := self._index.counts.get(count.article):
                best = np.zeros_like(total)
                self._distances[id(count)] = table.distances(traits_of(count))
                near = 1 / (1 + self._distances[id(count)])
                np.maximum.at(best, np.array(table.entries), near)
                total += best / len(counts)
        return total

    def _words(self, row: int) -> Grams:
        asked = "SELECT words FROM judgments WHERE number = ?"
        (stored,) = self._connection.execute(asked, [self._index.numbers[row]]).fetchone()
        return np.frombuffer(stored, "<u2")

    def _hit(self, row: int, score: float) -> SimilarCase:
        number = self._index.numbers[row]
        heading, profile = self._heading(number)
        heading.sentences = imposed_sentences(profile.ruling)
        alike, differs, passages = compare(self._sought.counts, profile.counts)
        text = read_text(self._connection, number)
        quotes = quoted(text, [*profile.parts.items(), *passages])
        return SimilarCase(
            **vars(heading), score=score, alike=alike, differs=differs, passages=quotes
        )

    def _spread(self, count: ComparedCount) -> SentenceSpread | None:
        fewest, nearest = ranking().fewest_neighbours, list(self._nearest_sentenced(count))
        alike = [own for own in nearest if not count.brackets or share_a_bracket(count, own[1])]
        if len(nearest) < fewest:
            if nearest:
                self._note("few_sentences", offence=offence_in_words(count), count=len(nearest))
            return None
        if len(alike) < fewest:
            self._note("other_brackets", offence=offence_in_words(count), count=len(alike))
        return spread_of(count, nearest if len(alike) < fewest else alike)

    def _nearest_sentenced(
        self, count: ComparedCount
    ) -> Iterator[tuple[CaseHeading, ComparedCount]]:
        if table := self._index.counts.get(count.article):
            entries = np.array(table.entries)
            rows = (self._allowed[entries] & (np.array(table.is_sentenced) > 0)).nonzero()[0]
            if (distances := self._distances.get(id(count))) is None:
                distances = table.distances(traits_of(count))
            wanted, found = ranking().neighbours, list[tuple[CaseHeading, ComparedCount]]()
            reviewed: set[tuple[str | None, str | None]] = set()
            for row in rows[_best(-distances[rows], _MOST_INSTANCES * wanted)]:
                heading, profile = self._heading(self._index.numbers[entries[row]])
                own = profile.counts[table.places[row]]
                reviewed.update((number, own.defendant) for number in profile.reviews)
                # A defendant counts once, as the last court sentenced them.
                found = [
                    (case, one)
                    for case, one in (*found, (heading, own))
                    if (case.case_number, one.defendant) not in reviewed
                ]
                if len(found) == wanted:
                    break
            yield from found


def _best(scores: Floats, count: int) -> Places:
    """The places of the highest scores, best first. Of equals, the last added come first."""
    places = np.arange(len(scores), dtype=np.int32)
    if len(scores) > count:
        places = places[scores >= np.partition(scores, -count)[-count]]
    return places[np.lexsort((-places, -scores[places]))][:count]


def _word_cosines(sought: Grams, others: list[Grams]) -> Floats:
    """A pair of characters counts for less, the more of these cases have it."""
    grams = np.concatenate(others).astype(np.intp)
    owners = np.repeat(np.arange(len(others)), [len(own) for own in others])
    holders = np.bincount(grams, minlength=1 << 16)
    weights = np.log((len(others) + 2) / (np.arange(len(others) + 1) + 1))[holders] ** 2
    shared = np.zeros(1 << 16)
    shared[sought] = weights[sought]
    lengths = np.bincount(owners, weights[grams], len(others)) * shared.sum()
    products = np.bincount(owners, shared[grams], len(others))
    return np.asarray(products / np.sqrt(np.maximum(lengths, 1e-9)), np.float32)
