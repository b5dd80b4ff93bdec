"""An open store, used as a client would use it."""

import json
import logging
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import httpx

from turnlens.analysis.account import account
from turnlens.api.client import execute, open_service
from turnlens.ingest.finding.survey import survey_paths
from turnlens.ingest.importing.options import ImportOptions
from turnlens.ingest.workers.retention import Retention
from turnlens.server.app import create_app
from turnlens.store.db.models import SessionRow
from turnlens.store.tables.rows import load_graph, replace_graph

EXAMPLES = Path(__file__).parents[2] / "examples"
_TOTALS = """usage { input output reasoning cacheRead cacheWrite } cost llmCallCount turnCount toolCallCount
  toolErrorCount skillUseCount cacheRebuilds { count tokens extraCost }"""
WHOLE_SESSION = f"""id source query status startTime endTime totals {{ {_TOTALS} }} costBreakdown {{ category cost }}
  warnings {{ code }} timeBreakdown {{ modelMs toolMs subagentMs idleMs }}
  executions {{ id depth subagentType parent {{ id }} finalResult subtreeTotals {{ {_TOTALS} }} }}
  bridges {{ id status dispatchContent responseContent responseExecution {{ id }} receivingTurn {{ id }} }}
  skillEvents {{ skillName eventType success tokenCount carryingCost }}
  turns(first: 500) {{ nodes {{ id turnIndex kind inherited undone cost usage {{ total }} contextProvenance
    inputMessagesCount contextBreakdown {{ category tokens }} content {{ text reasoning state }}
    message {{ tokenCount callCount carryingCost }} toolCalls {{ id state args result carryingCost }} }} }}"""


class Lens:
    def __init__(self, service, logs):
        self.service, self.store, self.logs = service, service.store, logs
        transport = httpx.ASGITransport(create_app(service))
        self.http = httpx.AsyncClient(transport=transport, base_url="http://localhost")

    async def import_paths(
        self, *paths, metadata_only=False, keep_secrets=False, following=False, on_progress=lambda _: None, **options
    ):
        retention = Retention(
            keep_secrets, metadata_only, options.pop("remove_text", False), options.pop("add_text", False)
        )
        with survey_paths(self.store.settings, paths, None) as survey:
            followed = frozenset(session.task_id for session in survey.sessions if following)
            options = ImportOptions(retention, following=followed, **options)
            return await self.service.importer.run(survey, survey.sessions, options, on_progress)

    async def add(self, *logs, **options):
        """Write and import Claude Code logs, which must succeed."""
        receipt = await self.import_paths(*(log.write(self.logs) for log in logs), **options)
        assert receipt.errors == []
        return receipt

    async def change(self, log, change):
        """Apply a function to the records of a stored session."""

        async def write(db):
            session = await db.select(SessionRow).get(task_id=getattr(log, "id", log))
            graph = await load_graph(db, session)
            change(graph)
            account(graph)
            await replace_graph(db, session, graph)

        await self.store.write(write)

    async def ask(self, query, **variables):
        """The whole response."""
        return await execute(self.service, query, variables)

    async def query(self, query, **variables):
        response = await self.ask(query, **variables)
        assert "errors" not in response, response["errors"]
        return response["data"]

    async def error_code(self, query, **variables):
        return (await self.ask(query, **variables))["errors"][0]["extensions"]["code"]

    async def session(self, log, fields):
        task_id = getattr(log, "id", log)
        return (await self.query(f"query($id: String!) {{ session(taskId: $id) {{ {fields} }} }}", id=task_id))[
            "session"
        ]

    async def turns(self, log, fields, arguments=""):
        return (await self.session(log, f"turns(first: 500 {arguments}) {{ nodes {{ {fields} }} }}"))["turns"]["nodes"]

    async def calls(self, log, fields):
        return await self.turns(log, fields, "filter: {roles: [ASSISTANT]}")

    async def search(self, text, fields="snippet", **variables):
        query = f"""query($text: String!, $taskId: String) {{
          search(text: $text, taskId: $taskId) {{ nodes {{ {fields} }} }} }}"""
        return (await self.query(query, text=text, **variables))["search"]["nodes"]

    async def upload(self, query, files, headers=None, **variables):
        """`files` are pairs of a name and bytes, or a dict of them."""
        files = list(files.items()) if isinstance(files, dict) else files
        operations = {"query": query, "variables": variables | {"files": [None] * len(files)}}
        mapping = {str(index): [f"variables.files.{index}"] for index in range(len(files))}
        response = await self.http.post(
            "/graphql",
            data={"operations": json.dumps(operations), "map": json.dumps(mapping)},
            files={str(index): file for index, file in enumerate(files)},
            headers={"GraphQL-Preflight": "1"} | (headers or {}),
        )
        return response.json()

    async def everything(self, fields=WHOLE_SESSION):
        """All that the API says of every session, for comparing two stores."""
        listed = (await self.query("{ sessions(first: 500) { nodes { taskId } } }"))["sessions"]["nodes"]
        return {each["taskId"]: rounded(await self.session(each["taskId"], fields)) for each in listed}


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [rounded(each) for each in value]
    return round(value, 9) if isinstance(value, float) else value


@asynccontextmanager
async def open_lens(settings, logs=None):
    """Only one can be open at a time."""
    async with open_service(settings) as service:
        lens = Lens(service, logs)
        async with lens.http:
            yield lens


@contextmanager
def recorded_reads():
    """The SELECT statements that reach the database."""
    statements = []

    class Recorder(logging.Handler):
        def emit(self, record):
            if record.args and str(record.args[0]).startswith("SELECT"):
                statements.append(record.args[0])

    logger, recorder = logging.getLogger("tortoise.db_client"), Recorder()
    level = logger.level
    logger.setLevel(logging.DEBUG)
    logger.addHandler(recorder)
    try:
        yield statements
    finally:
        logger.removeHandler(recorder)
        logger.setLevel(level)
