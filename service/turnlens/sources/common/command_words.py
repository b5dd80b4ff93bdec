"""The words by which shell commands are named. Any other word after a program could be a secret."""

from __future__ import annotations


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


KEYWORDS = _words("if then else elif while until do !")
SYNTAX = _words("for select case done fi esac continue break exit return function local . : [")
SHELLS = _words("bash sh zsh dash fish pwsh powershell cmd")

# They prepare for a command, and name it only if it has nothing else.
PRELUDES = _words(
    """
    cd pushd popd pwd export set unset source echo printf sleep wait true yes ulimit test trap read type command
    date clear set-location get-location write-host write-output chcp
    """
)
# They go before or after the work, and name a command only if it has no other.
CHORES = _words("ls which mkdir mktemp touch rm cp mv ln chmod wc file kill pkill gofmt goimports prettier black") | {
    f"git {each}" for each in _words("add rm mv status branch checkout switch stash fetch reset config rev-parse")
}

# Programs that run another, each with those of its options that take a value.
WRAPPERS = {
    **dict.fromkeys(("time", "nohup", "exec", "command", "bunx", "bun x", "caffeinate"), _words("")),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "bundle exec"), _words("")),
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "npm exec"), _words("")),
    **dict.fromkeys(("rtk", "rtk proxy", "rtk err", "rtk test", "rtk summary"), _words("")),
    **dict.fromkeys(("timeout", "gtimeout"), _words("-s -k")),
    "sudo": _words("-u -g"),
    "env": _words("-u -C"),
    "nice": _words("-n"),
    "npx": _words("-p --package"),
    "uvx": _words("--from --with --python -p"),
    "uv run": _words("--with --python -p --project --directory --extra --group --package --env-file"),
    "conda run": _words("-n --name -p"),
}
WRAPPER_FLAGS = _words(
    """
    -- -y --yes -q --quiet --silent -E -H -i -m -n -p -u --no-install --bun --frozen --locked --offline --no-sync
    --no-project --isolated --active --dev --all-extras --all-groups --foreground --ultra-compact --no-capture-output
    """
)
# These run what follows `--`.
WRAPPERS_WITH_DASHES = {"mise exec", "mise x", "op run", "doppler run", "dotenv"}
RTK_SUBCOMMANDS = _words("read smart json log deps gain discover init config lint format")

OPTIONS_WITH_VALUE = _words(
    """
    -C -c -f -F -n -p -R -w --git-dir --work-tree --prefix --filter --cwd --dir --workspace --namespace --context --repo
    --profile --region --directory --project
    """
)
WITH_SUBCOMMANDS = _words(
    """
    git gh jj hg svn pip pip3 uv poetry conda cargo go dotnet swift flutter bundle ruff docker podman kubectl helm
    terraform brew apt apt-get systemctl
    """
)
SUBCOMMANDS = _words(
    """
    add analyze api apply assemble audit auth bench bisect blame branch build cat-file check checkout cherry-pick ci
    clean clippy clone commit compile compose config create delete deploy describe destroy dev diff doc down env exec
    fetch fmt format freeze generate get grep images info init inspect install issue lint list lock log logs ls ls-files
    ls-remote ls-tree merge merge-base mod mv outdated pack package pip plan pr ps publish pull push rebase reflog
    release remote remove repo reset restart restore rev-list rev-parse revert rm rollout run search shortlog show start
    stash status stop submodule switch sync tag test tree uninstall up update upgrade validate verify version vet view
    work workflow worktree
    """
)
TASK_RUNNERS = _words(
    "make just task mise npm pnpm yarn bun deno turbo nx rake mix composer mvn mvnw gradle gradlew poe pixi hatch"
)
TASK_WORDS = SUBCOMMANDS | _words(
    """
    all app backend biome client coverage cov db deps dist docker docs e2e eslint fix frontend full gen go integration
    jest js migrate playwright prettier preview prod py schema seed serve server setup smoke tasks tests ts tsc type
    typecheck types unit vitest watch web
    """
)
