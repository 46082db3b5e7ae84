"""Where else did we say this? Passages that say the same thing in different documents."""
