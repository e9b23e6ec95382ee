"""Programs that write committed files: catalogues, the font, the tuned values and the docs' pictures."""
