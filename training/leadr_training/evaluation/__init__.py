"""Measures a bundle through the product's own API, on text rendered as Markdown."""
