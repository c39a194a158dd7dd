"""Links the first mention of a name in each section of prose."""
