"""Replace a file that teachkit itself wrote, without ever leaving half of it."""

import secrets
from pathlib import Path

from teachkit.support.saving import create_whole


def replace_whole(path: Path, content: bytes) -> None:
    """Give a file new content, unless it already has it."""
    if path.is_file() and path.read_bytes() == content:
        return
    draft = path.with_name(f".teachkit-{secrets.token_hex(8)}.new")
    try:
        create_whole(draft, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
