"""Programs that write committed files: catalogues, the font and the docs' pictures."""
