"""The `not-alone` command and what it runs on. It is installed with the package, and never deployed."""
