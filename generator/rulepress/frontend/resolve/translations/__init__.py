"""Makes a book in another language from its PO file, and finds what there is to translate."""
