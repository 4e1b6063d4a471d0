"""Settings of the whole process, for a server that is small and that must answer keystrokes at once."""

import sys

import pyarrow as pa


def tune_for_serving() -> None:
    # While a chart is drawn, a keystroke waits this long each time it needs the interpreter. The default is 5 ms.
    sys.setswitchinterval(0.0002)
    # Arrow's own allocator keeps about 30 MB that it has freed.
    pa.set_memory_pool(pa.system_memory_pool())
