"""What is learned from a person, and how later plans use it. See docs/memory.md."""
