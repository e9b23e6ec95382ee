"""Times, in seconds, that must agree with each other and with `infra/template.yaml`."""

FUNCTION_TIMEOUT = 15

LEASE = FUNCTION_TIMEOUT
"""A lease outlives the function that took it, so two functions never edit one chat at once."""

GUARD_DELAY = FUNCTION_TIMEOUT + 10
"""When the wake-up sent before a save is due. Saves in the next ten seconds share it."""

WORK_TIME = 7
"""An invocation older than this starts no further delivery, and leaves the rest to a wake-up."""

TELEGRAM_TIMEOUT = 4

LONGEST_DELAY = 900
"""The most that SQS delays a message. Longer waits take several hops."""

MOST_HOPS = 300
"""Wake-ups in a row without a move. A 24-hour clock that stops for three long nights needs 244."""
