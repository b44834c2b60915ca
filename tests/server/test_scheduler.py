"""Faults inside a model call, which no request to a sound model can bring about."""

import asyncio
from unittest.mock import MagicMock

import pytest
from servers import DRINK_DRIVING

from hmn.api.routes.cases import _each_or_failure
from hmn.errors import InputError
from hmn.results import Query
from hmn.server.scheduler import Scheduler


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
        jobs = [scheduler.run(predictor, fragile, [query]) for query in queries]
        return await asyncio.gather(*jobs, return_exceptions=True)

    (first,), failure, (last,) = asyncio.run(score_together())
    assert (first.id, type(failure), last.id) == ("a", RuntimeError, "b")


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
