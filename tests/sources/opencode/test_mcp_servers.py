"""A call joins its MCP server where the log spells the server's name."""

from tests.builders.opencode import Tool
from tests.sources.inspection import calls
from turnlens.sources.opencode.vocabulary import OpencodeVocabulary
from turnlens.subjects import mcp_server

SCRIPT = 'await tools["stock-room"].count({}); tools.linear_eu.get_issue({}); tools.opencode.models({})'


def test_a_script_belongs_to_the_servers_that_it_calls():
    action = OpencodeVocabulary().action("execute", {"code": SCRIPT})
    assert action.subjects == (mcp_server("stock-room"), mcp_server("linear_eu"))


def test_a_tool_has_a_server_only_if_that_name_is_known(session, read):
    session.assistant(tools=[Tool(name, {}, "ok") for name in ("linear_search", "linear_eu_search", "lsp_rename")])
    session.assistant(
        tools=[Tool("read_mcp_resource", {"server": "linear"}, ""), Tool("execute", {"code": SCRIPT}, "")]
    )
    assert [call.mcp_server for call in calls(read(session).root)[0].tool_calls] == ["linear", "linear_eu", None]
