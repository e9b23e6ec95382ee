"""Programs for developers, run from a checkout. The wheel and the Lambda artifact leave them out."""
