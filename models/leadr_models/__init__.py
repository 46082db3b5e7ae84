"""The model bundles that ship with leadr, one folder each."""
