"""Remarks of work that is done many times over."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from grnbench.data.errors import remarks


@contextmanager
def edited_remarks(edit: Callable[[str], str | None]) -> Iterator[None]:
    """Reword each remark of a block, or drop those that become None."""

    def keep(remark: logging.LogRecord) -> bool:
        remark.msg, remark.args = edit(remark.getMessage()), None
        return remark.msg is not None

    remarks.addFilter(keep)
    try:
        yield
    finally:
        remarks.removeFilter(keep)
