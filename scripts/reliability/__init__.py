"""Long runs of the simulation: under faults, floods, crowds and each way that Telegram might behave."""
