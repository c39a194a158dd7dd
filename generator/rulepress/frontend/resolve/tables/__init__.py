"""Tables: their columns, where their rows come from, and what their dice can show."""
