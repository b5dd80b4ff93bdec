"""The page in Chinese, and costs in another currency."""

import gzip

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.test_report import downloaded
from tests.support.processes import run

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
    cost = page.locator("[data-unit=USD]", has_text="¥").first
    dollars = float(await cost.get_attribute("data-number"))
    shown = (await cost.get_attribute("title")).partition("¥")[2].replace(",", "")
    assert dollars > 0
    assert float(shown) == pytest.approx(7.5 * dollars, abs=1e-6)
    await expect(page.get_by_role("table")).not_to_contain_text("$")
    assert await downloaded(page, page) == in_dollars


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
    await expect(page.locator("[data-unit=USD]").first).to_contain_text("¥")
