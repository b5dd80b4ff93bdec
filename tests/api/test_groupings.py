"""Each call counts under its own branch and pull request, and each session under its true repository."""

import itertools

import pytest

from tests.builders.claude_code import SessionLog, tool
from tests.support.lens import open_lens
from turnlens.analysis.filing import Clues, file_sessions
from turnlens.analysis.profile.repositories import repository_of
from turnlens.remotes import remote_name

SHOP = "github.com/team/shop"


def reading(name, cwd="/srv/shop", file="cart.py", **options):
    log = SessionLog(name, cwd=cwd, **options)
    log.prompt("Go.")
    log.call("", tool("Read", "text " * 99, file_path=f"{cwd}/{file}"))
    log.call("Done.")
    return log


def work_on(log, branch, calls):
    first = len(log.records)
    log.prompt("Go on.")
    for _ in range(calls):
        log.call("", tool("Bash", "ok", command="ls"))
    for record in log.records[first:]:
        record["gitBranch"] = branch


def link(log, number, repository="team/shop"):
    url = f"https://github.com/{repository}/pull/{number}"
    log.line("pr-link", prUrl=url, prNumber=number, prRepository=repository, timestamp=log.records[-1]["timestamp"])
    return url


async def calls_by(lens, by):
    rows = (await lens.query(f"{{ breakdown(by: {by}) {{ key totals {{ llmCallCount }} }} }}"))["breakdown"]
    return {row["key"]: row["totals"]["llmCallCount"] for row in rows}


async def chosen(lens, condition):
    answer = await lens.query(f"""{{ sessions(filter: {{{condition}}}) {{ totalCount }}
      toolStats(filter: {{{condition}}}) {{ callCount }}
      profile(filter: {{{condition}}}) {{ totals {{ llmCallCount cost }} kinds {{ cost }} }} }}""")
    totals = answer["profile"]["totals"]
    assert sum(kind["cost"] for kind in answer["profile"]["kinds"]) == pytest.approx(totals["cost"] or 0)
    return (
        answer["sessions"]["totalCount"],
        totals["llmCallCount"],
        sum(each["callCount"] for each in answer["toolStats"]),
    )


async def test_a_branch_belongs_to_each_call(lens):
    log = reading("one")
    work_on(log, "fix", 3)
    work_on(log, "HEAD", 1)
    await lens.add(log)
    assert await calls_by(lens, "BRANCH") == {"main": 2, "fix": 3, None: 1}
    assert await chosen(lens, 'branch: "fix"') == (1, 3, 3)


async def test_a_pull_request_takes_its_branch_in_every_session_of_its_repository(lens):
    log, review, stranger = reading("one"), reading("review", branch="fix"), reading("other", "/srv/blog", branch="fix")
    work_on(log, "fix", 3)
    fix = link(log, 7)
    work_on(log, "main", 1)
    link(log, 7)  # It is written again on any later branch.
    from_main = link(log, 8)
    work_on(log, "main", 4)
    await lens.add(log, review, stranger)
    assert await calls_by(lens, "PULL_REQUEST") == {fix: 3 + 2, from_main: 2 + 1, None: 4 + 2}
    for name in (fix, "7", "#7", "shop#7", "team/shop#7"):
        assert await chosen(lens, f'pullRequests: ["{name}"]') == (2, 5, 4)
    assert await chosen(lens, 'pullRequests: ["blog#7"]') == (0, 0, 0)


@pytest.mark.parametrize(
    "url",
    [
        "git@github.com:team/shop.git",
        "https://bob:p@ss/w0rd@github.com/team/shop.git?token=abc",
        "ssh://git@github.com:22/team/shop/",
        "github.com:team/shop",
        "https://github.com/team/shop?token=ab@cd",
        "https://bob:a/b#c?d@github.com/team/shop#top",
    ],
)
def test_a_remote_has_one_name_and_no_credential(url):
    assert remote_name(url) == SHOP


@pytest.mark.parametrize("folder", ["C:/dev/C#/shop", "/home/ann@corp.com/shop"])
def test_a_repository_with_no_remote_is_known_by_its_whole_folder(folder):
    assert remote_name(f"{folder}/.git") == folder


def clue(project, remote=None, seen=None, checkout=None):
    return Clues(project, repository_of(project), checkout, remote, seen)


@pytest.mark.parametrize(
    ("clues", "count"),
    [
        ([clue("/a/shop", SHOP), clue("/b/store", SHOP), clue("/a/shop/.worktrees/x")], 1),
        ([clue("/a/shop", "github.com/old/shop"), clue("/a/shop", SHOP), clue("/b", "github.com/old/shop")], 1),
        ([clue("/work", SHOP), clue("/work", "github.com/team/blog")], 2),
        ([clue("/a/shop", SHOP), clue("/a/shop", seen="github.com/team/blog"), clue("/b", "github.com/team/blog")], 2),
        ([clue("/a/shop", SHOP), clue("/b", seen="eu.example.com/gh/team/shop")], 1),
        ([clue("/a/shop", SHOP), clue("/b", seen="github.com/other-team/shop")], 2),
        ([clue("/a/worktrees/shop/x"), clue("/a/worktrees/blog/y")], 2),
        ([clue("/a/shop"), clue("/a/shop/worktrees/x")], 1),
        ([clue("C:\\Work\\Shop"), clue("\\\\?\\c:\\work\\shop")], 1),
        ([clue("/a/shop"), clue("/b/shop")], 2),
    ],
)
def test_sessions_join_on_evidence_and_in_any_order(clues, count):
    for order in itertools.permutations(clues):
        filings = file_sessions(order, {}).values()
        assert len({each.repository for each in filings}) == len({each.repository_name for each in filings}) == count


def test_each_of_thousands_of_checkouts_has_its_own_top():
    clues = [clue(f"/srv/{no}{below}", SHOP) for no in range(3000) for below in ("", "/web/src")]
    assert [each.subfolder for each in file_sessions(clues, {}).values()] == ["", "web/src/"] * 3000


async def files(lens):
    query = """{ profile { subjects(kind: FILE) {
        nodes { id name sessionCount sessions { nodes { items { totalCount } } } } } } }"""
    nodes = (await lens.query(query))["profile"]["subjects"]["nodes"]
    assert all(each["items"]["totalCount"] for node in nodes for each in node["sessions"]["nodes"])
    own = await lens.everything("files { nodes { id cost } }")
    assert {file["id"] for each in own.values() for file in each["files"]["nodes"] if file["cost"]} == {
        n["id"] for n in nodes
    }
    return {node["name"]: node["sessionCount"] for node in nodes}


async def test_a_folders_own_git_data_joins_its_worktrees_and_subfolders(lens, tmp_path):
    main, worktree = tmp_path / "shop", tmp_path / "elsewhere"
    (main / ".git/worktrees/x").mkdir(parents=True), (main / "web").mkdir(), worktree.mkdir()
    (main / ".git/config").write_text(
        '[core]\n[remote "origin"]\n\turl = https://bob:hunter2@github.com/team/shop.git\n'
    )
    (main / ".git/worktrees/x/commondir").write_text("../..\n")
    (worktree / ".git").write_text(f"gitdir: {main / '.git/worktrees/x'}\n")
    logs = [reading(folder.name, str(folder)) for folder in (main, worktree, main / "web")]
    await lens.add(*logs)
    facets = (await lens.query("{ sessionFacets { repositories { name remotes } } }"))["sessionFacets"]
    assert facets["repositories"] == [{"name": "shop", "remotes": [SHOP]}]
    assert await files(lens) == {"cart.py": 2, "web/cart.py": 1}
    assert (await chosen(lens, f'repository: "{worktree.as_posix()}"'))[0] == 3

    (worktree / ".git").unlink()
    work_on(logs[1], "main", 1)
    await lens.add(logs[1])
    assert await files(lens) == {"cart.py": 2, "web/cart.py": 1}


async def test_an_upload_learns_nothing_of_the_servers_folders(lens, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/config").write_text(f'[remote "origin"]\nurl = https://{SHOP}\n')
    await lens.upload(
        "mutation($files: [Upload!]!) { importFiles(files: $files) { importedCount } }",
        reading("a", str(tmp_path)).files(),
    )
    assert await lens.query("{ sessionFacets { repositories { remotes } } }") == {
        "sessionFacets": {"repositories": [{"remotes": []}]}
    }


async def test_what_git_printed_in_a_sessions_own_folder_is_a_clue(lens):
    logs = [reading(name, f"/{name}") for name in ("a", "b", "c")]
    for log, command in zip(logs, ("git push", "git commit -m x && git push", "cd ../b && git push"), strict=True):
        log.call("", tool("Bash", "To github.com:team/shop.git\n  1..2 main -> main", command=command))
    await lens.add(*logs)
    assert sorted((await calls_by(lens, "REPOSITORY")).values()) == [3, 6]
    facets = (await lens.query("{ sessionFacets { repositories { remotes } } }"))["sessionFacets"]
    assert sorted(each["remotes"] for each in facets["repositories"]) == [[], [SHOP]]


async def test_a_person_names_and_joins_repositories_with_no_import(settings, tmp_path):
    async with open_lens(settings, tmp_path) as lens:
        await lens.add(reading("a", "/a/shop"), reading("b", "/b/store"), reading("c", "/c/blog", "post.md"))
    for written, names, count in (
        ('checkout = ["/a/shop", "*/STORE"]', ["blog", "checkout"], 2),
        ("", ["blog", "shop", "store"], 1),
    ):
        (settings.data_dir / "repositories.toml").write_text(written)
        async with open_lens(settings) as lens:
            facets = (await lens.query("{ sessionFacets { repositories { name } } }"))["sessionFacets"]
            assert [each["name"] for each in facets["repositories"]] == names
            assert await files(lens) == {"cart.py": count, "post.md": 1}
