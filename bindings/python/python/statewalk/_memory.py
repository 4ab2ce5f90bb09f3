"""Weighing a search's states, and freeing them."""

import gc
import sys
import threading
import time
from collections import Counter
from typing import Any

ALIGNMENT = 16


def weigh(held: list[Any]) -> int:
    """The bytes that only these objects keep alive. The engine has a reference to each, apart from the list's.

    An object counts once all the references to it are found. So what a state shares with its parent, or with
    the puzzle, is not counted again.
    """
    found = Counter(map(id, held))
    # Its object comes first, and shows how many references this loop itself makes.
    gauge = [object()]
    owners: list[Any] = [held, gauge]
    total, own_references = 0, None
    while owners:
        parts = gc.get_referents(owners.pop())
        in_parts = Counter(map(id, parts))
        found.update(in_parts)
        for part in parts:
            others = sys.getrefcount(part) - in_parts[id(part)] - found[id(part)]
            if own_references is None:
                own_references = others
            elif others == own_references:
                total += -(-sys.getsizeof(part) // ALIGNMENT) * ALIGNMENT
                found[id(part)] = 0
                owners.append(part)
    return total


def free(remains: Any) -> None:
    """Frees the states of a search that raised, a few at a time, so that its exception need not wait."""

    def free_all() -> None:
        time.sleep(0.05)
        while remains.free_some():
            time.sleep(0.001)

    threading.Thread(target=free_all, name="statewalk frees a search", daemon=True).start()
