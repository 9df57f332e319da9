"""Twenty minutes of visitors who arrive, upload something new, train on it and leave."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.awkward import csv
from tests.benchmarks import samples, servers
from tests.benchmarks.harness import Comparison
from tests.wire import Visitor

MINUTES = 20
AT_ONCE = 4
THINKING_SECONDS = 3


def come_and_go(address, number):
    with Visitor(address) as visitor:
        visitor.open("/upload")
        visitor.upload("Drop a CSV", "mine.csv", csv(samples.table(3000 + number)))
        trained = f"/gcn?gcn_seed={number}" if number % 2 else "/adanet?adanet_iterations=2"
        for page in "/pca", trained, "/regression":
            time.sleep(THINKING_SECONDS)
            visitor.open(page)
            assert visitor.stats, visitor.errors
        visitor.download("Predictions (CSV)")


def run():
    with servers.sadna(warm=True) as server, ThreadPoolExecutor(AT_ONCE) as doors:
        server.wait_until_idle()
        numbers, deadline, memory = itertools.count(), time.monotonic() + 60 * MINUTES, []

        def keep_coming():
            while time.monotonic() < deadline:
                come_and_go(server.address, next(numbers))

        queues = [doors.submit(keep_coming) for _ in range(AT_ONCE)]
        while time.monotonic() < deadline:
            memory.append(server.megabytes)
            time.sleep(1)
        for queue in queues:
            queue.result()

        quarter = len(memory) // 4
        quarters = [median(memory[part * quarter :][:quarter]) for part in range(4)]
        note = (
            f"{next(numbers)} visitors; by quarter {', '.join(map('{:.0f}'.format, quarters))} MB"
        )
        work = f"{MINUTES}-minute soak: memory in the last quarter"
        yield Comparison(work, quarters[3], "second quarter", quarters[1], 0.95, note, "MB")
        yield Comparison("Soak: peak memory", server.peak_megabytes(), "budget", 1000, 1, unit="MB")
