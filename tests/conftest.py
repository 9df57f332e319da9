import os

from hypothesis import HealthCheck, settings

# As in the app: on small problems and a busy machine, more threads are only slower.
for library in "OMP", "OPENBLAS", "MKL":
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--require-browser", action="store_true", help="fail, not skip, without Chromium"
    )
