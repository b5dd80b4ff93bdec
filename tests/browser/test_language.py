"""The page in Chinese, and costs in another currency."""

import gzip

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.test_report import downloaded
from tests.browser.views import rows, section
from tests.builders.claude_code import SessionLog, tool
from tests.support.processes import run, serving

FIRST_PAINT_BYTES = 150_000


async def scripts_of(page):
    names = await page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    return [name for name in names if name.endswith(".js")]


async def choose_yuan(page, rate):
    await page.get_by_role("button", name="Display currency").click()
    await page.get_by_role("dialog").get_by_role("combobox").select_option("CNY")
    await page.get_by_label("CNY for one US dollar").fill(rate)
    await page.get_by_role("button", name="Save").click()


async def test_the_page_follows_the_browser_until_a_language_is_chosen(open_page, site):
    page = await open_page(site, locale="zh-CN")
    await expect(page.get_by_role("link", name="用量", exact=True)).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    await page.get_by_role("button", name="EN", exact=True).click()
    await expect(page.get_by_role("link", name="Usage", exact=True)).to_be_visible()
    await page.goto(f"{site}/usage")
    await expect(page.get_by_role("link", name="Usage", exact=True)).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize(("locale", "catalogue"), [("zh-CN", "zh"), ("en-GB", "en"), ("de-DE", "en")])
async def test_first_paint_is_small_and_loads_one_language(open_page, site, locale, catalogue):
    page = await open_page(site, locale=locale)
    await expect(page.get_by_role("table")).to_be_visible()
    scripts = await scripts_of(page)
    assert [each for each in ("en", "zh") if any(f"/assets/{each}-" in name for name in scripts)] == [catalogue]
    sizes = [len(gzip.compress(await (await page.request.get(name)).body())) for name in scripts]
    assert sum(sizes) <= FIRST_PAINT_BYTES


async def test_the_parts_of_a_prompt_are_named_and_punctuated_in_chinese(open_page, site):
    page = await open_page(f"{site}/sessions/3e39fcdb/turns", locale="zh-CN")
    await page.locator("[data-kind=MODEL_CALL]").first.click()
    await expect(page.get_by_role("region", name="提示词构成")).to_contain_text("启动内容")
    await expect(page.get_by_role("complementary")).to_contain_text("条消息，")


async def test_costs_are_shown_at_the_given_rate_and_downloaded_in_dollars(open_page, site):
    page = await open_page(site)
    in_dollars = await downloaded(page, page)
    await choose_yuan(page, "7.5")
    cost = page.locator("tbody tr").first.locator(".figure", has_text="¥")
    dollars = float(in_dollars[0]["Cost (USD)"])
    shown = (await cost.get_attribute("title")).partition("¥")[2].replace(",", "")
    assert dollars > 0
    assert float(shown) == pytest.approx(7.5 * dollars, abs=1e-6)
    await expect(page.get_by_role("table")).not_to_contain_text("$")
    assert await downloaded(page, page) == in_dollars


async def test_a_comparison_downloads_exact_figures_with_their_units_whatever_the_currency(open_page, site):
    page = await open_page(f"{site}/compare?a={logs.captured().id}&b={logs.long().id}")
    await choose_yuan(page, "7.5")
    await expect(rows(page, "Factors").filter(has_text="Price of 1M")).to_contain_text("¥")

    totals = {row["Total"]: row for row in await downloaded(page, section(page, "Totals"))}
    factors = {row["Factor"]: row for row in await downloaded(page, section(page, "What made the change in cost"))}

    units = {name: totals[name]["Unit"] for name in ("Cost", "Tokens", "Model calls", "Active time")}
    assert units == {"Cost": "USD", "Tokens": "tokens", "Model calls": "", "Active time": "ms"}
    assert [totals["Model calls"][side] for side in ("A", "B", "Change")] == ["2", "301", "299"]
    assert (factors["Prompt size"]["Unit"], factors["Price of 1M prompt tokens"]["Unit"]) == ("tokens", "USD")
    assert all(float(row[side]) >= 0 for row in factors.values() for side in "AB")
    effects = sum(float(row["Effect (USD)"]) for row in factors.values())
    assert effects == pytest.approx(float(totals["Cost"]["Change"]))


async def test_the_servers_own_names_and_errors_are_in_chinese(open_page, store, tmp_path):
    log = SessionLog("named")
    log.prompt("Go.")
    log.local_command("status", "All is well. " * 50)
    log.call("Reading.", tool("Read", "Words. " * 50, file_path="/srv/shop/answers"))
    log.call("Done.")
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    with serving(store) as server:
        page = await open_page(f"{server.url}/usage", locale="zh-CN")
        await expect(rows(page, "成本项").filter(has_text="本地命令")).to_have_count(1)
        await expect(rows(page, "成本项").filter(has_text="answers")).to_have_count(1)  # A file keeps its name.
        await rows(page, "成本项").filter(has_text="本地命令").click()
        await expect(section(page, "调用列表")).to_be_visible()

        await page.goto(f"{server.url}/compare?a=0000&b={log.id}")
        await expect(page.get_by_role("alert")).to_contain_text("会话 '0000' 不在存储库中，可能已被删除。")


async def test_a_bad_rate_is_refused(open_page, site):
    page = await open_page(site)
    for rate in ("", "0", "-7", "seven", "7,2", "Infinity"):
        await choose_yuan(page, rate)
        await expect(page.get_by_role("alert")).to_contain_text("Give a rate")
        await page.get_by_role("button", name="Close").click()
    await page.reload()
    await expect(page.get_by_role("button", name="Display currency")).to_have_text("$")


async def test_a_report_and_its_warnings_are_in_both_languages_offline(open_page, store, tmp_path):
    logs.profiled().write(tmp_path / "logs")
    with next((tmp_path / "logs").rglob("*-*-*.jsonl")).open("a", encoding="utf-8") as log:
        log.write("not JSON\n")
    report = tmp_path / "report.html"
    for arguments in (("import", tmp_path / "logs"), ("export", "last", "-o", report)):
        assert run(store, *arguments).status == 0
    page = await open_page(report.as_uri(), locale="zh-CN", offline=True)
    await expect(page.get_by_role("region", name="对话记录")).to_be_visible()
    await expect(page.get_by_text("跳过了 1 行")).to_be_visible()
    await page.get_by_role("button", name="EN", exact=True).click()
    await expect(page.get_by_text("Skipped 1 line")).to_be_visible()
    await choose_yuan(page, "7")
    await expect(page.locator(".tile-value").first).to_contain_text("¥")
