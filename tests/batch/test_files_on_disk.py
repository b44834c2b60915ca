"""A command never harms a file that it was not told to write, and says when it has no room."""

import errno
import os
import resource
import tempfile
from contextlib import contextmanager

import pytest
from case_files import CASES, HEADER, as_jsonl, as_xlsx, many_cases, parse_lines

CONTENT = as_jsonl(CASES[:1])


@contextmanager
def room_for(size):
    """No file can grow past this, as on a disk that is nearly full."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("restart", [[], ["--restart"]])
@pytest.mark.parametrize(
    ("link", "words"),
    [
        (None, ["a.jsonl.partial"]),
        (os.link, ["link.jsonl"]),
        (os.symlink, ["link.jsonl"]),
        (os.symlink, ["folder"]),
        (None, ["other.jsonl"]),
        (None, ["other.jsonl", "--statute", "a.jsonl.partial"]),
    ],
)
def test_a_file_under_the_partials_name_is_left_alone(hmn, tmp_path, link, words, restart):
    (cases := tmp_path / "a.jsonl.partial").write_bytes(CONTENT)
    (tmp_path / "other.jsonl").write_bytes(CONTENT)
    (tmp_path / "folder").mkdir()
    if link:
        link(cases, tmp_path / "link.jsonl")
        link(cases, tmp_path / "folder" / "link.jsonl")
    status, printed = hmn("score", *words, "--out", "a.jsonl", *restart)
    assert (status, cases.read_bytes()) == (1, CONTENT)
    assert "a.jsonl.partial" in printed
    assert "another name" in printed


def test_a_folders_link_to_the_output_is_refused(hmn, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(CONTENT)
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "link.jsonl").symlink_to(tmp_path / "a.jsonl")
    assert "another name" in hmn("score", "folder", "--out", "a.jsonl")[1]
    assert (tmp_path / "a.jsonl").read_bytes() == CONTENT


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_the_output_takes_no_other_name_on_its_way(hmn, tmp_path, monkeypatch, system):
    (cases := tmp_path / "a.jsonl.writing").write_bytes(CONTENT)
    (tmp_path / "a.jsonl").write_text("an earlier result")
    monkeypatch.setattr("hmn.batch.partial_results.sys", type("System", (), {"platform": system}))
    assert hmn("score", cases, "--out", "a.jsonl")[0] == 0
    assert cases.read_bytes() == CONTENT
    assert parse_lines((tmp_path / "a.jsonl").read_bytes())[0]["id"] == "007"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl", "a.jsonl.writing"]


def test_a_run_that_fills_the_disk_says_so_and_resumes(hmn, tmp_path, monkeypatch):
    monkeypatch.setattr("hmn.batch.jobs.BATCH_ROWS", 4)
    (tmp_path / "in.jsonl").write_bytes(as_jsonl(cases := many_cases(60)))
    words = ["score", "in.jsonl", "--out", "out.jsonl"]
    with room_for(30_000):
        assert "no room to write out.jsonl" in hmn(*words)[1]

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        status, printed = hmn(*words)
    assert status == 1
    assert "resuming after" in printed
    assert "free some space" in printed
    assert "Errno" not in printed
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl.partial"]
    assert hmn(*words)[0] == 0
    results = parse_lines((tmp_path / "out.jsonl").read_bytes())
    assert [result["id"] for result in results] == [key for key, _ in cases]


def test_a_full_temporary_folder_is_named(hmn, tmp_path):
    (tmp_path / "in.xlsx").write_bytes(as_xlsx([HEADER, *many_cases(600)]))
    with room_for(30_000):
        printed = hmn("score", "in.xlsx", "--out", "out.csv")[1]
    assert f"no room in {tempfile.gettempdir()}" in printed
