"""An update on its way in: its fields, whether it counts as a command, and the request that it becomes."""
