import sys

from gardenpath.cli.main import main

sys.exit(main())
