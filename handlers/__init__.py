"""Everything that runs in Lambda."""

import gc
import os

# Collecting garbage takes a tenth of a cold start and finds almost none. `wiring.run` turns it on again.
if "AWS_LAMBDA_RUNTIME_API" in os.environ:
    gc.disable()
