"""manage.py with its clock TEST_CLOCK_OFFSET seconds ahead. The children of `serve` start through it too."""

import os
import sys
import time
from pathlib import Path

import time_machine

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    from config.cli import main

    with time_machine.travel(time.time() + float(os.environ["TEST_CLOCK_OFFSET"])):
        main()
