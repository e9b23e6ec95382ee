"""Times, in seconds, that must agree with each other and with `infra/template.yaml`."""

LONGEST_HOLD = 8
"""Telegram sleeps through a flood wait this long and then makes the call, even if its caller has given up."""

TELEGRAM_TIMEOUT = LONGEST_HOLD + 2

WORK_TIME = 9
"""An invocation older than this starts no further delivery, and leaves the rest to a wake-up."""

LAST_CALL = WORK_TIME + 1 + LONGEST_HOLD
"""When an invocation's last call may start: a reply after a delivery that was held, or a second try."""

FUNCTION_TIMEOUT = LAST_CALL + TELEGRAM_TIMEOUT + 2
"""There is time to wait for the last call, and to save how it went."""

LEASE = FUNCTION_TIMEOUT
"""A lease outlives the function that took it, so two functions never edit one chat at once."""

GUARD_DELAY = FUNCTION_TIMEOUT + 10
"""When the wake-up sent before a save is due. Saves in the next ten seconds share it."""

RETRY_WAKE_UP = 2 * FUNCTION_TIMEOUT
"""When a wake-up that failed comes again."""

LONGEST_DELAY = 900
"""The most that SQS delays a message. Longer waits take several hops."""

MOST_HOPS = 300
"""Wake-ups in a row without a move. A 24-hour clock that stops for three long nights needs 244."""
