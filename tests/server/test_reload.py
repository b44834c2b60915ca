"""Several models, the statute's wording, and new bundles while serving."""

import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Event

import psutil
import pytest
import wire
from servers import DRINK_DRIVING, refusal, running, wait_until

from hmn.bundle.folder import MANIFEST, Bundle, write_bundle

FACT = {"fact": DRINK_DRIVING}
WORDING = "醉酒后在道路上开车的，处以测试用的刑罚。"
GENERAL = {"id": "67", "text": "自己投案的，处以测试用的宽大。"}


def write_edition(folder, edition, **replaced):
    """The shipped bundle under a version of its own, which is returned."""
    shipped = Bundle.read()
    manifest = shipped.manifest.model_copy(update={"provenance": {"edition": edition}})
    shutil.rmtree(folder, ignore_errors=True)
    write_bundle(folder, manifest, shipped.taxonomy, shipped.files | replaced)
    return Bundle.read(folder).version


def write_other_taxonomy(folder):
    tiny = Bundle.read(Path(__file__).parents[1] / "formats/1/bundle")
    rules = tiny.taxonomy.rebuilt(lambda a: a.model_copy(update={"citation": f"Rule {a.id}"}))
    write_bundle(folder, tiny.manifest, rules, tiny.files)


def cut_the_graph(folder):
    graph = next(folder.glob("*.onnx"))
    graph.write_bytes(graph.read_bytes()[:1000])


def raise_the_format(folder):
    fields = json.loads((folder / MANIFEST).read_bytes())
    (folder / MANIFEST).write_text(json.dumps(fields | {"format": 99}))


def write_a_graph_that_only_its_checksum_likes(folder):
    write_edition(folder, "no graph", **{Bundle.read().manifest.experts[0].graph: b"not a graph"})


DAMAGE = [
    (cut_the_graph, "is damaged"),
    (raise_the_format, "newer than this release"),
    (write_a_graph_that_only_its_checksum_likes, "cannot load the bundle"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("models") / "local"


@pytest.fixture(scope="module")
def court(folder):
    write_edition(folder, "first")
    statute = folder.with_name("statute.jsonl")
    statute.write_text(json.dumps({"id": "133-1", "text": WORDING}) + "\n" + json.dumps(GENERAL))
    (thresholds := folder.with_name("thresholds.toml")).write_text("[articles.264]\nlarge = 3000")
    write_other_taxonomy(other := folder.with_name("other"))
    models = [
        f"--model={model}" for model in (f"local={folder}", "national=default", f"other={other}")
    ]
    with running(
        *models, "--statute", statute, "--thresholds", thresholds, "--workers", 2
    ) as server:
        yield server


def versions_served(server):
    """The versions in the answers of every worker."""
    versions, workers = set(), set()
    with ExitStack() as stack:
        while len(workers) < 2:
            wire.post(connection := stack.enter_context(wire.connect(server)), "/v1/predict", FACT)
            response = wire.answer(connection)
            versions.add(response.json["model"]["version"])
            workers.add(server.logged(response.getheader("x-request-id"))["worker"])
    return versions


def test_several_models_are_served_by_name(court, predictor):
    def answered_by(**choice):
        return court.client.post("/v1/predict", json=FACT | choice).json()["model"]

    assert answered_by()["name"] == answered_by(model="local")["name"] == "local"
    assert answered_by(model="national")["version"] == predictor.info.version
    assert answered_by()["version"] != predictor.info.version
    models = court.client.get("/v1/models").json()["models"]
    assert [(m["name"], m["default"]) for m in models] == [
        ("local", True),
        ("national", False),
        ("other", False),
    ]


def test_another_taxonomy_predicts_but_cannot_analyse(court):
    models = court.client.get("/v1/models").json()["models"]
    assert [model["can_analyze"] for model in models] == [True, True, False]
    assert court.client.post("/v1/predict", json=FACT | {"model": "other"}).status_code == 200
    case = {"text": DRINK_DRIVING}
    for path, body in (("/v1/analyze", case), ("/v1/analyze/batch", {"cases": [case]})):
        response = court.client.post(path, json=body | {"model": "other"})
        assert (response.status_code, response.json()["code"]) == (422, "unsupported_model")
    assert court.client.get("/v1/articles/67?model=other").status_code == 404


def test_the_statute_adds_wording(court):
    answer = court.client.post("/v1/predict", json=FACT).json()
    assert answer["laws"][0]["articles"][0]["text"] == WORDING
    assert court.client.get("/v1/articles/133-1").json()["text"] == WORDING
    assert court.client.get("/v1/articles/67").json()["text"] == GENERAL["text"]


def test_a_new_bundle_reaches_every_worker_with_no_failed_request(court, folder):
    workers, done = court.workers(), Event()

    def keep_asking():
        with wire.connect(court) as connection:
            statuses = set()
            while not done.wait(0.01):
                wire.post(connection, "/v1/predict", FACT)
                statuses.add(wire.answer(connection).status)
            return statuses

    version = write_edition(folder, "second")
    with ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(keep_asking) for _ in range(4)]
        try:
            reloaded = court.client.post("/v1/models/reload").json()
        finally:
            done.set()
    assert set.union(*(client.result() for client in clients)) == {200}
    assert {reloaded["models"][0]["version"]} == versions_served(court) == {version}
    assert court.workers() == workers
    infos = [s.labels for s in court.samples() if s.name == "hmn_model_info"]
    assert [labels["version"] for labels in infos if labels["model"] == "local"] == [version]


def test_sighup_reloads_the_bundle_and_the_courts_thresholds(court, folder):
    def theft_is_withdrawn():
        fact = "2023年5月6日，被告人在超市内趁人不备，秘密窃取他人财物，价值人民币2000元。"
        warnings = court.client.post("/v1/predict", json={"fact": fact}).json()["warnings"]
        return "below_threshold" in [warning["code"] for warning in warnings]

    assert theft_is_withdrawn()
    folder.with_name("thresholds.toml").write_text("[articles.264]\nlarge = 1000")
    version = write_edition(folder, "third")
    reloads = court.metric("hmn_reloads_total", outcome="loaded")
    court.process.send_signal(signal.SIGHUP)
    wait_until(lambda: court.metric("hmn_reloads_total", outcome="loaded") == reloads + 1)
    assert versions_served(court) == {version}
    assert not theft_is_withdrawn()


def test_reloads_do_not_pile_up_in_memory(court):
    def memory_after_reload():
        assert court.client.post("/v1/models/reload").status_code == 200
        return max(psutil.Process(pid).memory_info().rss for pid in court.workers())

    first, _, third = (memory_after_reload() for _ in range(3))
    assert third - first < 2 * sum(map(len, Bundle.read().files.values()))


def test_a_bad_bundle_is_refused_and_even_a_new_worker_serves_the_old_one(court, folder):
    before = versions_served(court)
    for damage, cause in DAMAGE:
        write_edition(folder, "damaged")
        damage(folder)
        response = court.client.post("/v1/models/reload")
        assert (response.status_code, response.json()["code"]) == (422, "invalid_bundle")
        assert cause in response.json()["detail"]
    assert court.metric("hmn_reloads_total", outcome="refused") == len(DAMAGE)
    os.kill(court.workers()[0], signal.SIGKILL)
    wait_until(lambda: court.logs("worker_died") and court.metric("hmn_workers") == 2)
    assert versions_served(court) == before


@pytest.mark.parametrize(("damage", "cause"), DAMAGE)
def test_a_bad_bundle_stops_start_up_with_one_line(tmp_path, damage, cause):
    write_edition(bundle := tmp_path / "bundle", "damaged")
    damage(bundle)
    # With two threads it is the workers that open the graph, and each of them fails.
    line = refusal("--model", bundle, "--workers", 2, "--threads", 2)
    assert str(bundle) in line
    assert cause in line
