"""What is particular to the `default` bundle: its encoder, position head and key-sentence head."""
