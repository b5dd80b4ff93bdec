"""The agents that the server can read."""


async def test_each_source_is_served_with_its_display_name(lens):
    sources = (await lens.query("{ sources { source displayName } }"))["sources"]
    names = {each["source"]: each["displayName"] for each in sources}
    assert names.items() >= {"CLAUDE_JSONL": "Claude Code", "OPENCODE_DB": "opencode", "KUN": "Kun"}.items()
    assert all(names.values())
