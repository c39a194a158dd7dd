"""The front end, which reads a book's files and checks them into a model."""
