"""What one visitor has uploaded. It lives in their session, where nobody else can reach it."""

from typing import Literal

import streamlit as st

from core.graphs import Graph
from core.tables import Table

Kind = Literal["table", "graph"]


def uploads() -> dict[Kind, Table | Graph]:
    return st.session_state.setdefault("uploads", {})


def is_upload(data: object) -> bool:
    return any(data is upload for upload in uploads().values())
