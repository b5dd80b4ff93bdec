"""A subagent's card, and the end of a skill."""

import re

from playwright.async_api import expect

from tests.browser.views import address, button, inspector, rows
from tests.builders.claude_code import SessionLog, agent, skill
from tests.builders.codex import example
from tests.support.processes import run, serving


async def test_a_card_counts_skills_and_unfolds_turns_and_an_unload_says_why(store, open_page, tmp_path):
    def survey(helper):
        helper.call("Loading the method.", skill("stocktake", "Count everything twice."))
        helper.call("There are forty-one shelves.")

    log = SessionLog("skilled")
    log.prompt("Audit the warehouse.")
    log.call("Preparing.", skill("forklift", "Lift with care."))
    log.call("Delegating.", agent("Survey the shelves.", survey))
    log.compact("The shelves are counted.")
    log.call("Finished.")
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0

    with serving(store) as server:
        page = await open_page(address(server.url, log, "/subagents"))
        await expect(page.get_by_role("article")).to_contain_text("1 skill use")
        await button(page, "Summary of its turns").click()
        await expect(rows(page, "Turns").last).to_contain_text(re.compile(r"#2There are forty-one shelves.*\$"))

        await page.set_viewport_size({"width": 400, "height": 900})
        await expect(rows(page, "Subagents").get_by_text("Help out")).to_be_in_viewport(ratio=1)
        await expect(rows(page, "Subagents").get_by_text("general-purpose")).to_be_hidden()

        await page.goto(address(server.url, log, "/skills"))
        unload = rows(page, "Skill events").filter(has_text="unload")
        await expect(unload).to_contain_text(re.compile(r"A compaction removed it.*Call #3"))
        await unload.click()
        await expect(inspector(page)).to_contain_text("A compaction removed it from the context.")


async def test_an_encrypted_brief_says_so(site, open_page):
    main, _ = example()
    page = await open_page(address(site, main, "/interactions"))
    await expect(page.get_by_role("article")).to_contain_text("Encrypted: only the provider can read this brief.")
