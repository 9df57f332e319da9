import csv
import io
import os
import re

from playwright.sync_api import expect

from tests.browser import driver

AWKWARD = "=1+1 ![](x) <b>נועה</b>"


def join(page, link, nickname):
    page.goto(link)
    page.get_by_role("textbox", name="Nickname").fill(nickname)
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.locator(".answer")).to_contain_text(f"{nickname}")


def predict(page, option):
    page.get_by_role("button", name="Start: Bolder steps").click()
    page.get_by_test_id("stRadio").get_by_text(option).click()
    page.get_by_role("button", name="Lock in and run").click()


def records(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the records").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    return [tuple(row.values())[:4] for row in rows if row["Outcome"] != "not opened"]


def test_an_instructor_and_two_learners_get_through_a_restart(browser, home):
    port = driver.free_port()
    address = f"http://localhost:{port}"
    env = os.environ | {"SADNA_PUBLIC_URL": address}
    with (
        driver.visitor(browser, address) as instructor,
        driver.visitor(browser, address) as ada,
        driver.visitor(browser, address) as noa,
    ):
        summary = instructor.locator(".answer")
        with driver.serve(env=env, port=port):
            instructor.goto("/class")
            instructor.get_by_role("button", name="Create the class").click()
            expect(summary).to_have_text("Nobody has joined yet.")
            expect(instructor.get_by_alt_text("QR code")).to_be_visible()
            link = instructor.get_by_text(re.compile(r"/exercises\?join=")).inner_text()

            join(ada, link, "Ada L")
            join(noa, link, AWKWARD)
            expect(summary).to_contain_text("2 learners have finished 0 exercises")

            predict(ada, "Never arrive")
            expect(ada.get_by_role("status")).to_contain_text("Right: Never arrive")
            predict(noa, "Arrive four times sooner")
            expect(noa.get_by_role("status")).to_contain_text("the answer is “Never arrive”")
            expect(summary).to_contain_text("finished 2 exercises. Nobody is stuck")

            ada.get_by_role("link", name="Next: Converge").click()
            ada.get_by_role("button", name="Check my run").click()
            expect(ada.get_by_text("Needed: at most 49")).to_be_visible()
            for hint in "Hint 1 of 2", "Hint 2 of 2":
                ada.get_by_role("button", name=hint).click()
            expect(summary).to_contain_text("1 is stuck on “2. Converge in under 50 steps”")

            ada.reload()
            expect(ada.get_by_text("Hint 2.")).to_be_visible()
            driver.settle(ada)
            for _ in range(6):
                ada.get_by_role("slider", name="Learning rate").press("ArrowRight")
            expect(ada.locator(".answer")).to_contain_text("in 22 steps")
            ada.get_by_role("button", name="Check my run").click()
            expect(ada.get_by_text("Solved.")).to_be_visible()
            expect(summary).to_contain_text("finished 3 exercises. Nobody is stuck")
            assert ada.url == f"{address}/regression?exercise=regression-fifty-steps"

        with driver.serve(env=env, port=port):  # the first server was killed
            instructor.reload()
            expect(summary).to_contain_text("2 learners have finished 3 exercises")
            assert records(instructor) == [
                ("Ada L", "regression-bold-steps", "solved", "0"),
                ("Ada L", "regression-fifty-steps", "solved", "1"),
                (f"'{AWKWARD}", "regression-bold-steps", "mispredicted", "0"),
            ]
            noa.goto("/exercises")
            expect(noa.locator(".answer")).to_contain_text("have finished 1 of")

            projector = instructor.get_by_role("link", name="projector view").get_attribute("href")
            noa.goto(projector)
            expect(noa.locator(".answer")).to_contain_text("finished 3 exercises")
            assert "Ada L" not in noa.content()
            assert "instructor=" not in noa.content()

            instructor.get_by_role("button", name="Delete the class").click()
            instructor.get_by_role("button", name="Delete it for good").click()
            expect(noa.get_by_text("opens no class")).to_be_visible()
