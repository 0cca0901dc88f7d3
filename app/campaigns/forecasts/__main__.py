import os
import sys

if sys.platform != "win32":
    os.nice(19)  # before the imports, so that the server's tables come first from the start

from app.campaigns.forecasts.worker import main

main()
