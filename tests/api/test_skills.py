"""Skills across a compaction, their versions, and those that were only offered."""

import pytest

from tests.builders.claude_code import SessionLog, skill

AUDIT, RELEASE = "Check each price. " * 100, "Tag the build. " * 600
EVENTS = "skillEvents { skillName eventType trigger version tokenCount carryingCost }"


def reattach(log):
    bodies = {"release": RELEASE, "audit": AUDIT}
    wording = "\n\n---\n\n".join(f"### Skill: {name}\nPath: p\n\n{body}" for name, body in bodies.items())
    log.attach("invoked_skills", wording, skills=[{"name": n, "path": "p", "content": b} for n, b in bodies.items()])


@pytest.mark.parametrize("capture", [False, True])
async def test_skills_that_are_sent_again_after_a_compaction_stay_loaded(lens, capture):
    log = SessionLog(capture=capture)
    log.prompt("Go.")
    log.call("", skill("audit", AUDIT), skill("release", RELEASE))
    log.call("Loaded.")
    for comes_back in (True, False):
        log.compact("So far.")
        if comes_back:
            reattach(log)
        log.prompt("Go on.")
        log.call("Done.")
    await lens.add(log)

    session = await lens.session(log, f"totals {{ skillUseCount }} costBreakdown {{ category cost }} {EVENTS}")
    events = session["skillEvents"]
    later = [(each["eventType"], each["skillName"]) for each in events if each["trigger"] == "COMPACTION"]
    assert sorted(later) == [("LOAD", "audit"), ("LOAD", "release"), ("UNLOAD", "audit"), ("UNLOAD", "release")]
    assert [each["eventType"] for each in events][-4:] == ["LOAD", "LOAD", "UNLOAD", "UNLOAD"]
    assert session["totals"]["skillUseCount"] == 2

    release, audit = events[-4:-2]
    assert release["carryingCost"] / audit["carryingCost"] == pytest.approx(len(RELEASE) / len(AUDIT), rel=0.05)
    assert release["tokenCount"] / audit["tokenCount"] == pytest.approx(len(RELEASE) / len(AUDIT), rel=0.05)
    [whole] = [share["cost"] for share in session["costBreakdown"] if share["category"] == "SKILL"]
    assert sum(each["carryingCost"] or 0 for each in events) == pytest.approx(whole)
    assert len({each["version"] for each in events if each["eventType"] != "INVOKE"}) == 2


async def test_a_local_skill_has_a_version_for_each_text(lens):
    def session(name, cwd, body, arguments=""):
        log = SessionLog(name, cwd=cwd)
        log.slash_skill("audit", f"{body}\n\nARGUMENTS: {arguments}" if arguments else body, arguments)
        log.call("Done.")
        return log

    await lens.add(session("one", "/srv/shop", "Check it."), session("two", "/srv/worktree", "Check it.", "all"))
    assert len((await lens.query("{ skillStats { versions } }"))["skillStats"][0]["versions"]) == 1
    await lens.add(session("edited", "/srv/shop", "Check it twice."))
    assert len((await lens.query("{ skillStats { versions } }"))["skillStats"][0]["versions"]) == 2


async def test_the_skills_that_were_offered_and_never_used_are_listed(lens):
    log, silent = SessionLog(), SessionLog("silent")
    log.prompt("Go.")
    log.attach("skill_listing", "- audit: Check prices: all of them.\n- docs:pdf: Read a PDF.\n- notes")
    log.call("", skill("audit", AUDIT))
    silent.prompt("Go.")
    await lens.add(log, silent)
    assert await lens.session(log, "unusedSkills") == {"unusedSkills": ["docs:pdf", "notes"]}
    assert await lens.session(silent, "unusedSkills") == {"unusedSkills": None}
