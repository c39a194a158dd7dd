"""Books that extend another: the written form that they start from, and their changes to it."""
