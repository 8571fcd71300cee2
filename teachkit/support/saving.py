"""Save a file without ever overwriting another, or leaving half of it."""

import os
import secrets
from pathlib import Path


def create_whole(path: Path, content: bytes) -> bool:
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
