"""An unexpected error: a short message for the visitor, and a log entry without their data."""

import logging
import traceback

import streamlit as st

MESSAGE = (
    "Something went wrong on our side, and it has been logged. Your data is still here. "
    "Change a setting or reload the page to carry on."
)


def apologise() -> None:
    st.error(MESSAGE, icon=":material/error:")


def keep_data_out_of_logs() -> None:
    """An exception's message may quote a cell or a column, so log only its type and its stack."""
    make_record = logging.getLogRecordFactory()

    def make_discreet_record(*arguments: object, **keywords: object) -> logging.LogRecord:
        record = make_record(*arguments, **keywords)
        if record.exc_info and record.exc_info[1]:
            record.msg, record.args = _trace(record.exc_info[1]), None
            record.exc_info = None
        return record

    logging.setLogRecordFactory(make_discreet_record)


def _trace(error: BaseException) -> str:
    stack = "".join(traceback.format_tb(error.__traceback__))
    cause = f"\nCaused by {_trace(error.__cause__)}" if error.__cause__ else ""
    return f"{type(error).__name__}, at:\n{stack}".rstrip() + cause
