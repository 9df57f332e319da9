"""A room of visitors on one server, over real connections, with one real browser among them."""

import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np
from playwright.sync_api import expect

from core.workshop.exercise_files import catalogue
from tests.benchmarks import servers
from tests.benchmarks.harness import Comparison
from tests.browser import driver
from tests.wire import Visitor

THINKING_SECONDS = 3, 9  # between clicks: several times brisker than a real class
TRIED_ALONE = 10


@contextmanager
def bystander(address):
    """Someone who keeps moving a PCA control that trains nothing. Gives their waits so far."""
    waits, leave = [], threading.Event()

    def keep_clicking():
        with Visitor(address) as visitor:
            visitor.open("/pca")
            while not leave.wait(random.uniform(0.1, 0.4)):
                waits.append(visitor.set("pca_variance", 60 + len(waits) % 35).seconds)
            assert not visitor.errors

    with ThreadPoolExecutor(1) as thread:
        clicking = thread.submit(keep_clicking)
        try:
            yield waits
        finally:
            leave.set()
        clicking.result()


def follow_the_plan(code, number, visitor):
    """Join, read each lab's main page, work on its first exercises, and download a report."""
    chance = random.Random(number)

    def then(action, *arguments):
        time.sleep(chance.uniform(*THINKING_SECONDS))
        action(*arguments)
        assert not visitor.errors, visitor.errors

    then(visitor.open, f"/exercises?join={code}")
    visitor.set("nickname", f"Learner {number}")
    then(visitor.click, "Join")
    for lab in "regression", "pca", "gcn", "adanet":
        then(visitor.open, f"/{lab}")
        goal = next(e for e in catalogue().values() if (e.lab, e.kind) == (lab, "goal"))
        then(visitor.open, f"/{goal.page}?exercise={goal.id}")
        then(visitor.click, chance.choice(["Check my run", "Hint 1"]))
    then(visitor.open, f"/regression?regression_seed={number}")
    then(visitor.download, "Report (HTML)")


def train(lab, first_seed, number, visitor):
    run = visitor.open(f"/{lab}?{lab}_seed={first_seed + number}")
    assert visitor.stats, visitor.errors
    return run.seconds


def run(size=30):
    with ExitStack() as stack:
        server = stack.enter_context(servers.sadna(warm=True))
        server.wait_until_idle()
        address, name = server.address, f"{size} visitors"
        page = stack.enter_context(driver.visitor(stack.enter_context(driver.chromium()), address))
        page.goto("/class")
        page.get_by_role("button", name="Create the class").click()
        code = re.search(r"join=(\w+)", page.get_by_text("Try it as").get_attribute("href"))[1]
        visitors = [stack.enter_context(Visitor(address)) for _ in range(size)]
        crowd = stack.enter_context(ThreadPoolExecutor(size))

        with bystander(address) as waits:
            time.sleep(15)
        idle = np.percentile(waits, 95)

        def everyone(activity, doing):
            start = time.perf_counter()
            with bystander(address) as waits:
                list(crowd.map(activity, range(size), visitors))
            seconds, p95 = time.perf_counter() - start, np.percentile(waits, 95)
            note = f"median {np.median(waits):.3f} s, of {len(waits)}"
            work = f"{name} {doing}: another's rerun, p95"
            return seconds, Comparison(work, p95, "idle server", idle, 1 / 3, note)

        yield everyone(partial(follow_the_plan, code), "follow the plan")[1]
        expect(page.locator(".answer")).to_contain_text(f"{size} learners")

        for lab in "gcn", "adanet":
            alone = [train(lab, 500, number, visitors[0]) for number in range(TRIED_ALONE)]
            for visitor in visitors:
                visitor.open("/")
            seconds, reruns = everyone(partial(train, lab, 1000), f"each start /{lab}")
            yield reruns
            note = f"{size} times the mean of {TRIED_ALONE} runs"
            work, in_turn = f"{name} each start /{lab}: all done", size * np.mean(alone)
            yield Comparison(work, seconds, "back to back", in_turn, 1 / 1.5, note)

        driver.settle(page)
        yield Comparison(
            f"{name}: peak memory", server.peak_megabytes(), "budget", 1000, 1, unit="MB"
        )
