"""A book's pages as HTML. For where roll buttons come from, see play.py."""
