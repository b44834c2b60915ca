"""Faults and delays inside a model call, which no request to a sound model can bring about."""

import asyncio
import threading
import time
from unittest.mock import MagicMock

import pytest
from servers import DRINK_DRIVING, PATIENCE

from hmn import CaseQuery
from hmn.api.routes.cases import _each_or_failure
from hmn.errors import InputError
from hmn.results import Query
from hmn.server import lanes
from hmn.server.lanes import TURN_SECONDS
from hmn.server.scheduler import Overloaded, Scheduler


@pytest.mark.parametrize("repeats", [1, 500], ids=["short", "long"])
def test_one_fact_that_breaks_the_model_fails_alone(predictor, repeats):
    answer = predictor.answer

    def fragile(queries, usage):
        if any(query.id == "poison" for query in queries):
            raise RuntimeError
        return answer(queries, usage)

    async def score_together():
        scheduler = Scheduler(3, 1_000_000, MagicMock())
        queries = [Query(DRINK_DRIVING * repeats, name) for name in ("a", "poison", "b")]
        model = MagicMock(answer=fragile)
        jobs = [scheduler.score(model, [query]) for query in queries]
        return await asyncio.gather(*jobs, return_exceptions=True)

    (first,), failure, (last,) = asyncio.run(score_together())
    assert (first.id, type(failure), last.id) == ("a", RuntimeError, "b")


def test_the_loop_waits_for_as_many_jobs_as_it_last_had_and_no_longer(monkeypatch):
    sizes = []

    def answer(queries, usage):
        sizes.append(len(queries))
        return queries

    async def ask():
        scheduler, model = Scheduler(9, 1000, MagicMock()), MagicMock(answer=answer)

        async def after(turns):
            for _ in range(turns):
                await asyncio.sleep(0)
            await scheduler.score(model, [Query("甲")])

        for wait, turns in [(2, [0, 0, 0]), (2, [0, 9, 18]), (0, [0]), (2, [0, 9])]:
            monkeypatch.setattr(lanes, "WAIT_SECONDS", wait * PATIENCE)
            await asyncio.wait_for(asyncio.gather(*map(after, turns)), PATIENCE)

    asyncio.run(ask())
    assert sizes == [3, 3, 1, 1, 1]


@pytest.mark.parametrize("kind", ["analysis", "call"])
def test_work_on_a_short_text_never_holds_the_loop_however_long_it_takes(predictor, kind):
    begun, released = threading.Event(), threading.Event()

    def endless(*_):
        begun.set()
        return [released.wait(PATIENCE)]

    async def score_meanwhile():
        scheduler = Scheduler(2, 1000, MagicMock())
        held = asyncio.create_task(
            scheduler.analyze(MagicMock(answer_cases=endless), [CaseQuery("甲")])
            if kind == "analysis"
            else scheduler.call(endless, 1)
        )
        await asyncio.to_thread(begun.wait)
        await scheduler.score(predictor, [Query(DRINK_DRIVING)])
        released.set()
        return await held

    assert asyncio.run(score_meanwhile()) == [True]


def test_any_other_work_counts_against_the_queue():
    async def call_thrice():
        scheduler = Scheduler(3, 1000, MagicMock())
        calls = [scheduler.call(lambda: "done", chars) for chars in (600, 600, 400)]
        return await asyncio.gather(*calls, return_exceptions=True)

    first, second, third = asyncio.run(call_thrice())
    assert (first, type(second), third) == ("done", Overloaded, "done")


def test_a_short_analysis_does_not_wait_for_a_file():
    released = threading.Event()

    async def analyse_meanwhile():
        scheduler, queries = Scheduler(2, 1000, MagicMock()), [CaseQuery("甲")]
        stuck = MagicMock(answer_cases=lambda *_: [released.wait(PATIENCE)])
        freeing = MagicMock(answer_cases=lambda *_: [released.set()])
        jobs = (
            scheduler.analyze(stuck, queries, background=True),
            scheduler.analyze(freeing, queries),
        )
        return (await asyncio.gather(*jobs))[0]

    assert asyncio.run(analyse_meanwhile()) == [True]


def test_a_batch_of_short_but_costly_analyses_takes_turns():
    order = []

    def costly(queries, usage):
        order.extend(query.text for query in queries)
        time.sleep(TURN_SECONDS)
        return list(queries)

    async def analyse_both():
        scheduler, model = Scheduler(2, 1000, MagicMock()), MagicMock(answer_cases=costly)
        jobs = [scheduler.analyze(model, [*map(CaseQuery, texts)]) for texts in ("甲乙丙", "丁")]
        await asyncio.gather(*jobs)

    asyncio.run(analyse_both())
    assert "".join(order) == "甲丁乙丙"


def test_a_text_that_the_model_refuses_fails_alone_in_its_batch():
    async def run(queries):
        if any(query.id == "slow" for query in queries):
            raise InputError("a pattern took too long", code="slow_pattern")
        return [query.id for query in queries]

    queries = [Query(DRINK_DRIVING, name) for name in ("a", "slow", "b")]
    first, failure, last = asyncio.run(_each_or_failure(queries, run))
    assert (first, failure["id"], failure["error"]["code"], last) == (
        "a",
        "slow",
        "slow_pattern",
        "b",
    )
