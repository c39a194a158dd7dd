"""Marks the cells, fields and phrases that a reader can tap. assets/play/taps.js rolls them."""
