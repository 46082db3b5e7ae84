"""Bundles, and the predictions made with them. No other package imports onnxruntime."""

import os

# onnxruntime reads this once, at its first import, and otherwise writes a device id to disk.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
