import random

from playwright.async_api import expect

from tests.browser.views import button, rows
from tests.builders.claude_code import SessionLog, image
from tests.support.processes import run, serving
from tests.support.proxies import make_certificate, nginx
from tests.support.team import SECRETS, TOKENS
from turnlens.settings import Settings


async def test_a_team_signs_in_uploads_and_follows_through_nginx_with_tls(settings, tmp_path, open_page, monkeypatch):
    certificate = make_certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    log = SessionLog()
    log.prompt("Look at this.", image(random.Random(1).randbytes(2**21), "image/png"))  # Past nginx's default cap.

    with serving(settings, ACCESS_TOKENS=TOKENS) as server, nginx(server.url, certificate) as address:
        page = await open_page(address, ignore_https_errors=True)
        await page.get_by_label("Access token").fill(SECRETS["laptop"])
        await button(page, "Sign in").click()
        await expect(page.get_by_role("banner")).to_contain_text("laptop")
        await expect(page.get_by_text("No sessions yet")).to_be_visible()
        [cookie] = await page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Strict")

        laptop = Settings(tmp_path / "laptop", None)
        uploaded = run(laptop, "import", "--server", address, log.write(tmp_path / "logs"), TOKEN=SECRETS["laptop"])
        assert uploaded.status == 0, uploaded.err
        await expect(rows(page, "Sessions")).to_contain_text("Look at this.")

        await button(page, "Sign out").click()
        await expect(page.get_by_label("Access token")).to_be_visible()
        assert await page.context.cookies() == []
