"""`python -m pylearner` is the `pylearner` command."""

import sys

from pylearner.cli import main

sys.exit(main())
