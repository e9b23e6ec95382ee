"""A group chat in the browser, with the real handlers behind it."""
