"""`turnlens check` holds logs against limits, and leaves nothing behind."""

from functools import partial

import pytest

from tests.builders.claude_code import SessionLog, usage
from tests.builders.claude_stream import job, printed, write
from tests.support.processes import run
from turnlens.settings import Settings


@pytest.fixture
def store(tmp_path):
    return Settings(tmp_path / "data", "sqlite:///" + (tmp_path / "other.db").as_posix())


def one_call(tmp_path, model="claude-sonnet-4-6", words="Done.", **more):
    log = SessionLog(model=model)
    log.prompt("Go.")
    log.call(words, usage=usage(input=100_000, output=10), **more)
    return log.write(tmp_path / "logs")


def verdicts(finished):
    return finished.status, [row["verdict"] for row in finished.json["limits"]]


def test_a_limit_may_be_reached_but_not_exceeded(store, tmp_path):
    log = one_call(tmp_path)
    within = run(store, "check", log, "--max-cost", "0.30015", "--max-tokens", 100_010, "--max-calls", 1, "--json")
    assert verdicts(within) == (0, ["WITHIN"] * 3)
    over = run(store, "check", log, "--max-cost", "0.3", "--max-tokens", 100_009, "--max-calls", 0)
    assert (over.status, over.out.count("OVER")) == (1, 3)
    assert "Cost: $0.30015, OVER the limit of $0.3." in over.out


def test_no_store_is_made_or_left(store, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    log = one_call(tmp_path)
    assert (
        run(store, "check", log, prepare=partial(exec, f"import tempfile; tempfile.tempdir = {str(scratch)!r}")).status
        == 0
    )
    assert sorted(each.name for each in tmp_path.iterdir()) == ["logs", "scratch"]
    assert list(scratch.iterdir()) == []


def test_an_unknown_price_fails_only_the_cost_until_the_price_file_has_it(store, tmp_path):
    arguments = ("check", one_call(tmp_path, "unlisted-model"), "--max-cost", 99, "--max-tokens", 10**6, "--json")
    assert verdicts(run(store, *arguments)) == (1, ["CANNOT_CHECK", "WITHIN"])
    store.data_dir.mkdir()
    (store.data_dir / "prices.toml").write_text('[models."unlisted-model"]\ninput = 1\noutput = 2\n', "utf-8")
    assert verdicts(run(store, *arguments)) == (0, ["WITHIN", "WITHIN"])


def test_a_missing_output_count_never_passes_silently(store, tmp_path):
    log = one_call(tmp_path, words="A long answer. " * 2000, stop=None)
    assert verdicts(run(store, "check", log, "--max-tokens", 100_100, "--json")) == (1, ["CANNOT_CHECK"])
    roomy = run(store, "check", log, "--max-tokens", 200_000)
    assert roomy.status == 0
    assert "≥100,010, within the limit of 200,000. The true figure may be higher" in roomy.out


def test_a_stopped_run_can_fail_a_limit_and_cannot_pass_one(store, tmp_path):
    stream = write(printed(job())[:-1], tmp_path / "out.jsonl")
    finished = run(store, "check", stream, "--max-cost", 99, "--max-calls", 1, "--json")
    assert verdicts(finished) == (1, ["CANNOT_CHECK", "EXCEEDED"])


@pytest.mark.parametrize("name", ["absent.jsonl", "empty.jsonl"])
def test_a_job_that_wrote_no_log_fails(store, tmp_path, name):
    (tmp_path / "empty.jsonl").touch()
    assert verdicts(run(store, "check", tmp_path / name, "--max-calls", 5, "--json")) == (1, ["CANNOT_CHECK"])


def test_csv_has_a_row_for_each_limit_and_keeps_the_errors_and_the_status(store, tmp_path):
    limits = ("--max-cost", "0.3", "--max-calls", 1)
    finished = run(store, "check", one_call(tmp_path), tmp_path / "absent.jsonl", *limits, "--csv")
    assert finished.out.splitlines() == [
        "\ufeffname,limit,value,certainty,verdict,reasons",
        "cost,0.3,0.30015,AT_LEAST,EXCEEDED,",
        "calls,1,1,AT_LEAST,CANNOT_CHECK,some logs could not be read",
    ]
    assert finished.status == 1
    assert "absent.jsonl" in finished.err
