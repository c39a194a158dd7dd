"""Draws a book's pages as HTML, through the theme's templates."""
