"""Files on disk: documents, settings, dismissals and caches. It knows no editor."""
