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
search: Search
search_for: A rule, a word, dice or a number
close_search: Close
results: "{count} results"
results_one: 1 result
no_results: Nothing found.
more_results: More results
search_failed: The search could not be loaded. Try again when you have reception.

# Reading
glossary: Glossary

# Offline use
save_offline: Save for offline use
saving_offline: Saving… {percent}%
saved_offline: This version is saved on this device.
saving_failed: It could not be saved. Check your connection and free space.
remove_offline: Remove saved copy
updated_offline: The rules have been updated.
reload: Reload
