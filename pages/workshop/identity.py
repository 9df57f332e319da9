"""Each browser keeps a random token in a cookie, so that it is never part of a link."""

import re
import secrets
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "sadna_learner"
YEAR = 365 * 24 * 60 * 60


def browser() -> str:
    """This browser's token. With cookies blocked, one that lasts until the page is reloaded."""
    if "browser" not in st.session_state:
        st.session_state["browser"] = _valid(st.context.cookies.get(COOKIE)) or _new_token()
    return st.session_state["browser"]


def is_remembered() -> bool:
    return st.context.cookies.get(COOKIE) == browser()


def give_tokens(app: ASGIApp) -> ASGIApp:
    """Middleware that sets or renews the cookie whenever a page is loaded."""

    async def with_cookie(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Request(scope).headers.get("accept", ""):
            return await app(scope, receive, send)
        token = _valid(Request(scope).cookies.get(COOKIE)) or _new_token()

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={token}; Max-Age={YEAR}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        return await app(scope, receive, send_with_cookie)

    return with_cookie


def _valid(token: Any) -> str | None:
    return token if isinstance(token, str) and re.fullmatch(r"[\w-]{32}", token, re.ASCII) else None


def _new_token() -> str:
    return secrets.token_urlsafe(24)
