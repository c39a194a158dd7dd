# Every word that Rulepress adds to a book. Another language's file, or `labels` in book.yaml, may
# replace any of them. `{name}` is a blank, and a label's `_one` form is used when `count` is 1.

# The shelf and editions
rulebooks: Rulebooks
version: Ver. {version}
latest: latest
draft: draft

# Changes between editions

# Rules
success: Success
critical_success: Critical Success
failure: Failure
critical_failure: Critical Failure
examples: Examples
examples_one: Example
more_examples: "{count} more examples"
formula: Formula

# Tables
roll: Roll
result: Result
number: Number
chance: Chance

# Rolling dice

# Values
yes: yes
no: no

# Search

# Reading
glossary: Glossary

# Offline use
