"""Modules that run inside a sandbox, beside the artifact. They import nothing from `local`."""
