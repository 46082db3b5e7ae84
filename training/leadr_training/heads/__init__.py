"""The context heads, for boundary and fit. Both bundles learn them from planted faults."""
