"""What an editor can offer at a place in a file: completions, values, odds and signatures."""
