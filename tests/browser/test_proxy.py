"""Sadna behind a real nginx, under a sub-path, set up as docs/hosting.md says."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests import awkward
from tests.browser import driver

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
BUFFERS = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"


@contextmanager
def nginx(folder, upstream_port):
    manual = (driver.ROOT / "docs" / "hosting.md").read_text("utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("8501", str(upstream_port))
    port, buffers = driver.free_port(), "".join(f"{name}_temp_path {folder};" for name in BUFFERS)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off;"
        f"{buffers} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    proxy = subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        driver.wait_for(proxy, f"http://localhost:{port}/sadna/_stcore/health")
        yield f"http://localhost:{port}"
    finally:
        proxy.kill()
        proxy.wait()


def test_uploads_downloads_links_and_classes_work_under_a_sub_path(browser, pytestconfig, tmp_path):
    if NGINX is None:
        give_up = pytest.fail if pytestconfig.getoption("require_browser") else pytest.skip
        give_up("nginx is not installed.")
    port = driver.free_port()
    with (
        driver.serve(port=port, under="sadna"),
        nginx(tmp_path, port) as address,
        driver.visitor(browser, address) as page,
        driver.visitor(browser, address) as friend,
    ):
        page.goto("/sadna/regression?regression_seed=8")
        page.get_by_role("button", name="Share").click()
        link = page.get_by_text(re.compile("^http.*regression_seed=8")).inner_text()
        assert link.startswith(f"{address}/sadna/regression?")
        friend.goto(link)
        expect(friend.locator(".answer")).to_have_text(page.locator(".answer").inner_text())

        page.get_by_role("link", name="Your data").click()
        driver.drop(page, "Drop a CSV", "big.csv", awkward.csv(awkward.table(12_000)))  # over 1 MB
        expect(page.locator(".answer")).to_contain_text("12,000 rows")
        page.get_by_test_id("stMain").get_by_role("button", name="Regression").click()
        page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Predictions (CSV)").click()
        assert len(download.value.path().read_bytes().splitlines()) == 12_001

        friend.goto("/sadna/class")
        friend.get_by_role("button", name="Create the class").click()
        projector = friend.get_by_role("link", name="projector view")
        expect(projector).to_have_attribute("href", re.compile(f"^{address}/sadna/class"))
