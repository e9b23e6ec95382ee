"""The rules, as pages to browse and look up."""
