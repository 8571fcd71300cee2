"""Save a file so that it appears whole or not at all."""

import os
import secrets
from pathlib import Path


def atomic_create(path: Path, content: bytes) -> bool:
    """Make a file appear complete or not at all. Return False if the name is already taken."""
    draft = path.with_name(f".teachkit-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        try:
            os.link(draft, path)  # unlike a rename, this fails rather than replace a file
        except (OSError, AttributeError):
            if os.path.lexists(path):
                return False
            draft.rename(path)  # memory sticks, some network drives and browsers have no links
        return True
    finally:
        draft.unlink(missing_ok=True)


def atomic_write(path: Path, content: bytes) -> None:
    """Give a file new content, and make its folder, unless it already has that content."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".teachkit-{secrets.token_hex(8)}.new")
    try:
        atomic_create(draft, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
