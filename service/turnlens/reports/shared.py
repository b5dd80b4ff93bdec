"""Fetches what the one-file HTML report shows. `web/src/report/data.ts` describes the answer."""

from __future__ import annotations

from datetime import UTC, datetime

from graphql import DocumentNode, parse, print_ast, separate_operations

from turnlens.limits import MAX_PAGE_SIZE
from turnlens.reports import profiles
from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import repository_names
from turnlens.reports.transcripts import whole_turns
from turnlens.reports.without_text import withhold_text
from turnlens.settings import bundled

SUBJECTS_IN_REPORT = 2000


async def session_report(reports: Reports, task_id: str, *, with_text: bool, limit: int | None = None) -> Json:
    client = Reports(reports.service, _report_operations())
    selection = await profiles.selection_of(reports, {"taskIds": [task_id]})
    report = await _bill(reports, client, selection, "UTC", limit)
    report |= await client.run("ReportSession", taskId=task_id, withText=with_text)
    if with_text:
        report["turns"] = await whole_turns(client, "ReportTurns", task_id, withText=True)
    else:
        report["turns"] = await client.nodes(
            "ReportTurns", "session.turns", None, taskId=task_id, withText=False, withResults=False
        )
    return report if with_text else withhold_text(report)


async def selection_report(
    reports: Reports, selection: Json, time_zone: str, *, with_text: bool, limit: int | None = None
) -> Json:
    report = await _bill(reports, Reports(reports.service, _report_operations()), selection, time_zone, limit)
    return report if with_text else withhold_text(report)


async def _bill(reports: Reports, client: Reports, selection: Json, time_zone: str, limit: int | None) -> Json:
    """`reports` runs the commands' operations, and `client` the report's own."""
    bill = await client.run("ReportBill", **selection, timeZone=time_zone)
    sessions = selection["filter"] | {"model": selection["model"]}
    bill |= await client.run("ReportUses", filter=sessions, period=selection["period"])
    for name, unused in (("subjects", False), ("unused", True)):
        most = None if unused else limit or SUBJECTS_IN_REPORT
        bill[name] = await client.nodes(
            "ReportSubjects", "profile.subjects", most, MAX_PAGE_SIZE, **selection, unused=unused
        )
    # The file is sent to others, so it names only the repositories that it covers.
    covered = {group["key"] for group in bill["repositories"]} | {each["repository"] for each in bill["subjects"]}
    names = await repository_names(reports)
    return bill | {
        "madeAt": datetime.now(UTC).isoformat(),
        "withText": True,
        "timeZone": time_zone,
        "selection": selection,
        "trees": await _trees(client, selection),
        "repositoryNames": {path: name for path, name in names.items() if path in covered},
    }


async def _trees(client: Reports, selection: Json) -> list[list[Json]]:
    """The chart of the whole bill, then the chart of each kind."""

    async def tree(path: list[str]) -> list[Json]:
        nodes: list[Json] = (await client.run("ReportTree", **selection, path=path))["profile"]["tree"]
        return nodes

    whole = await tree([])
    return [whole, *[await tree(node["path"]) for node in whole if node["level"] == 1 and not node["isRest"]]]


def _report_operations() -> str:
    """The report's operations, with the fragments that they take from the web client's other files."""
    files = bundled("graphql/operations").glob("*.graphql")
    texts = [file.read_text("utf-8") for file in files if not file.name.startswith(("cli_", "examples"))]
    operations = separate_operations(parse("\n".join(texts), no_location=True))
    needed = {
        id(definition): definition
        for name, operation in operations.items()
        if name.startswith("Report")
        for definition in operation.definitions
    }
    return print_ast(DocumentNode(definitions=tuple(needed.values())))
