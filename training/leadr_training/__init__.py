"""Trains, calibrates and evaluates leadr's model bundles."""

import os

# onnxruntime reads this once, at its first import, and otherwise writes a device id to disk.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
