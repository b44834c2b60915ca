"""Reading labelled cases, and encoding them for training."""
