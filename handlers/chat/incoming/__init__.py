"""An update on its way in: its fields, whether it counts as a command, and its handler's context."""
