"""The server: `streamlit run app.py`, or the `sadna` command."""

import argparse
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # Imported here because `pages` is on the path only once Streamlit has started.
    from pages.shared import warmup

    warmup.start()
    yield


# The entry script lives inside pages/: beside that folder, a cold deep link would bypass it.
app = st.App(HERE / "pages" / "_shell.py", lifespan=lifespan)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="sadna",
        description="Start Sadna.",
        epilog="Other options go to Streamlit, such as --server.headless true.",
    )
    parser.add_argument("--port", dest="server.port", metavar="PORT", help="8501 by default")
    parser.add_argument(
        "--address",
        dest="server.address",
        metavar="ADDRESS",
        help="where to listen: localhost by default, 0.0.0.0 to let other machines in",
    )
    options, others = parser.parse_known_args()
    flags = [f"--{name}={value}" for name, value in vars(options).items() if value]

    from streamlit.web import cli

    cli.main(["run", str(HERE / "app.py"), *flags, *others], prog_name="streamlit")


if __name__ == "__main__":
    main()
