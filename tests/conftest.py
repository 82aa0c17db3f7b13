import signal
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def command(tmp_path):
    """Run `pylearner ...` as a user would, in an empty folder."""

    def run(*arguments, **options):
        words = [sys.executable, "-m", "pylearner", *map(str, arguments)]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, **options)

    return run


@pytest.fixture
def write(tmp_path):
    """Write a file into the folder that `command` runs in."""

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write_file
