"""The decomposition and the matching, against the paper's equations worked in loops."""

import io
import warnings

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_export.model.decomposition import alignment_share, decompose
from hmn_export.model.paper_network import PaperNetwork, match

DEFINITIONS = torch.tensor([[21, 22, 23], [24, 25, 0], [26, 0, 0], [27, 21, 28], [29, 22, 0]])
PARENTS = torch.tensor([0, 1, 0, 2, 1])


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def decompose_in_loops(definitions, parents):
    shares, alignments, residuals = [], [], []
    for c, states in enumerate(definitions):
        lasts = [s[-1] for i, s in enumerate(definitions) if i != c and parents[i] == parents[c]]
        share = [np.mean([cosine(h, last) for last in lasts] or [0]) for h in states]
        aligned = [a * h for a, h in zip(share, states, strict=True)]
        shares.append(share)
        alignments.append(np.mean(aligned, axis=0))
        residuals.append(np.mean(states - aligned, axis=0))
    return shares, np.array(alignments), np.array(residuals)


def softmax_by_column(matrix):
    return np.column_stack([np.exp(column) / np.exp(column).sum() for column in matrix.T])


def match_as_printed(states, labels):
    fact, z = states.T, labels.T
    attended_fact = fact @ softmax_by_column(fact.T @ z)
    attended_labels = z @ softmax_by_column(z.T @ fact)
    return np.concatenate([attended_fact.mean(1), attended_labels.mean(1)])


def padded_states(lengths, seed):
    """Random states whose padding is random too, with the mask and the unpadded rows."""
    states = np.random.default_rng(seed).normal(size=(len(lengths), max(lengths) + 1, 3))
    mask = np.arange(states.shape[1]) < np.array(lengths)[:, None]
    rows = [row[:length] for row, length in zip(states, lengths, strict=True)]
    return torch.tensor(states), torch.tensor(mask), rows


@pytest.fixture
def network():
    torch.manual_seed(0)
    return PaperNetwork(30, DEFINITIONS, PARENTS, dimension=6)


def test_a_decomposition_worked_by_hand():
    states = torch.tensor([[[3.0, 4], [2, 0]], [[0, 5], [9, 9]], [[1, 1], [3, 1]]])
    mask = torch.tensor([[True, True], [True, False], [True, True]])
    alignment, residual = decompose(states, mask, torch.tensor([0, 0, 1]))
    # Against (0, 5), the first article's words have cosines 0.8 and 0. The third is an only child.
    np.testing.assert_allclose(alignment, [[1.2, 1.6], [0, 0], [0, 0]], atol=1e-6)
    np.testing.assert_allclose(residual, [[1.3, 0.4], [0, 5], [2, 1]], atol=1e-6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 2)), min_size=1, max_size=7))
def test_decomposition_follows_the_equations(articles):
    lengths, parents = zip(*articles, strict=True)
    states, mask, definitions = padded_states(lengths, seed=sum(lengths))
    shares, *expected = decompose_in_loops(definitions, parents)
    found = alignment_share(states, mask, torch.tensor(parents))
    np.testing.assert_allclose(found[mask], np.concatenate(shares), atol=1e-9)
    assert not found[~mask].any()
    np.testing.assert_allclose(decompose(states, mask, torch.tensor(parents)), expected, atol=1e-9)


def test_an_empty_definition_gives_zeros_and_finite_gradients():
    states, mask, _ = padded_states([2, 0, 3], seed=0)
    alignment, residual = decompose(states.requires_grad_(), mask, torch.tensor([0, 0, 0]))
    (alignment.sum() + residual.square().sum()).backward()
    assert not alignment[1].any()
    assert not residual[1].any()
    assert states.grad.isfinite().all()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(1, 6), min_size=1, max_size=4), st.integers(1, 5))
def test_matching_follows_the_equations(lengths, label_count):
    states, mask, facts = padded_states(lengths, seed=label_count)
    labels = np.random.default_rng(sum(lengths)).normal(size=(label_count, 3))
    expected = [match_as_printed(fact, labels) for fact in facts]
    np.testing.assert_allclose(match(states, mask, torch.tensor(labels)), expected, atol=1e-9)


@torch.no_grad()
def test_laws_match_all_alignments_and_articles_their_own_laws_residuals(network):
    def states(words):
        return network.encode(words[words > 0].unsqueeze(0))[0].numpy()

    words = torch.tensor([3, 9, 21, 4, 0, 0])
    _, alignment, residual = decompose_in_loops([*map(states, DEFINITIONS)], PARENTS.tolist())
    laws = network.law_output(torch.tensor(match_as_printed(states(words), alignment)).float())
    articles = []
    for article, law in enumerate(PARENTS):
        features = match_as_printed(states(words), residual[(law == PARENTS).numpy()])
        articles.append(network.article_output(torch.tensor(features).float())[article].item())

    law_logits, article_logits = network(words.unsqueeze(0), torch.tensor([4]))
    np.testing.assert_allclose(law_logits[0], laws, atol=1e-5)
    np.testing.assert_allclose(article_logits[0], articles, atol=1e-5)


def test_training_reaches_words_that_only_definitions_hold(network):
    laws, articles = network(torch.tensor([[1, 2]]), torch.tensor([2]))
    (laws.sum() + articles.sum()).backward()
    assert network.embedding.weight.grad[21:].abs().sum(1).all()


@torch.no_grad()
def test_a_frozen_network_loads_without_its_definitions(network):
    batch = torch.tensor([[1, 2, 3]]), torch.tensor([3])
    before = network(*batch)
    network.freeze()
    loaded = PaperNetwork(30, torch.zeros_like(DEFINITIONS), PARENTS, dimension=6)
    loaded.load_state_dict(network.state_dict())
    loaded.frozen = True
    torch.testing.assert_close(loaded(*batch), before)
    assert not loaded.definitions.any()


@torch.no_grad()
def test_the_exported_graph_holds_no_definition_and_ignores_padding(network):
    words = torch.randint(1, 30, (3, 11))
    lengths = [11, 1, 6]
    alone = [
        torch.cat(network(row[None, :length], torch.tensor([length])), dim=1)[0].numpy()
        for row, length in zip(words, lengths, strict=True)
    ]
    network.freeze()
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The tracing exporter warns of its own age.
        torch.onnx.export(
            network,
            (words[:2, :4], torch.tensor([4, 3])),
            graph,
            input_names=["words", "lengths"],
            dynamic_axes={"words": {0: "batch", 1: "time"}, "lengths": {0: "batch"}},
            opset_version=17,
            dynamo=False,
        )

    nodes = onnx.load_from_string(graph.getvalue()).graph.node
    assert [node.op_type for node in nodes].count("GRU") == 1
    assert DEFINITIONS.numpy().tobytes() not in graph.getvalue()
    session = onnxruntime.InferenceSession(graph.getvalue())
    outputs = session.run(None, {"words": words.numpy(), "lengths": np.array(lengths)})
    np.testing.assert_allclose(np.hstack(outputs), alone, atol=1e-5)
