"""Runs one command, and prints its status, times and peak memory as JSON:  stopwatch.py TIMEOUT COMMAND...

A process inherits the peak memory of the one that starts it, so a small process like this has to stand between.
"""

import json
import os
import signal
import sys
import time


def main(timeout: float, command: list[str]) -> None:
    start = time.perf_counter()
    output_to_errors = [(os.POSIX_SPAWN_DUP2, 2, 1)]
    child = os.posix_spawn(command[0], command, os.environ, file_actions=output_to_errors, setpgroup=0)
    for stop in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: os.killpg(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, timeout)
    _, status, usage = os.wait4(child, 0)
    seconds = time.perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    code = None if seconds >= timeout else os.waitstatus_to_exitcode(status)
    print(json.dumps([code, seconds, megabytes, usage.ru_utime + usage.ru_stime]))


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2:])
