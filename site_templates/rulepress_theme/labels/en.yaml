# Every word that Rulepress adds to a book. Another language's file, or `labels` in book.yaml, may
# replace any of them. `{name}` is a blank, and a label's `_one` form is used when `count` is 1.

# The shelf and editions
rulebooks: Rulebooks
version: Ver. {version}
latest: latest
draft: draft
old: old
pre_release: pre-release
not_found: Page not found
not_found_why: There is no page at this address. It may have been renamed or removed.

# Changes between editions
changes: Changes
changes_in: Changes in {version}
changes_in_draft: Changes in the draft
changes_since: What has changed since {version}.
changes_none: No rule has changed since {version}.
changes_first: This is the first edition.
changes_follow: As a result
changes_more: "{count} more"
changes_elsewhere: Elsewhere
released_on: Released {date}.
withdrawn: withdrawn
withdrawn_on: Withdrawn on {date}.
history: Version history
history_feed: Follow new releases (Atom feed)
history_ends: There are newer versions, which this page does not describe.
history_read: Read this version
mark_changed: changed in {version}
mark_added: new in {version}
differences: Differences from the original
hack_of: This is a hack of {title}.
differences_see: See what is different.
differences_lead: Everything that is not listed here is as it is there.
differences_none: No rule differs from it.
differences_original: Read the original.
differences_examples: Examples that no longer apply
mark_changed_in_hack: changed in this hack
mark_added_in_hack: new in this hack
versions: Rulebooks and versions
notice_draft: "This is a draft: it is not released, and may still change."
notice_preview: This is a pre-release, and may still change.
notice_withdrawn: This version was withdrawn, and should not be played.
notice_why: Read why.
notice_old: This is an old version of the rules.
notice_latest: Read the latest, {version}.
notice_latest_unnamed: Read the latest version.
notice_untranslated: Text with a dotted underline is not yet translated.
language: Language
all_versions: All versions
page_missing: The page that you were reading is not in this version.
page_missing_short: lacks this page
change_added: New
change_removed: Removed
change_changed: Changed
change_renamed: Renamed
change_follows: Depends on this
odds_mean: mean
odds_range: range
odds_given: with {inputs}
field_across: Second axis {name}
field_again: Roll again
field_always: Always
field_appearance: Appearance
field_autolink: Linked where mentioned
field_average: Average shown
field_blanks: Blanks
field_chances: Chances shown
field_chart: Chart
field_choose: Options to choose
field_column: Column {name}
field_contents: Contents
field_credit: Credit
field_default: Default
field_deck: Dealt as a deck
field_description: Description
field_each_column: Roll for each column
field_example: Example
field_fact: "{name}"
field_field: Field {name}
field_filters: Filters
field_footnote: Footnote
field_formatting: Formatting
field_formula: Formula
field_gives: "{name}"
field_group: Group
field_hidden: Hidden
field_input: Input {name}
field_input_order: Order of inputs
field_labels: Labels
field_language: Language
field_let: "{name}"
field_license: License
field_links: Links
field_markdown: Kind of Markdown
field_match: Phrases
field_max_depth: Most repeats
field_odds: In play
field_option: Option
field_outcome: Outcome {name}
field_outcome_order: Order of outcomes
field_page_order: Order of pages
field_pattern: Pattern {name}
field_range: Range
field_redirect_from: Old addresses
field_requires: Requirement
field_result: Result
field_roll: Roll {name}
field_rolled: Dice
field_row_order: Order of rows
field_card: Card of each row
field_generator_card: Card
field_own_card: A card of its own
field_cards: Shown as cards
field_row_page: Page of each row
field_row_pages: A page for each row
field_shows: Shows
field_tap: Roll on a tap
field_text: Text
field_title: Title
field_unit: Unit
field_value: Value

# Rules
success: Success
critical_success: Critical Success
failure: Failure
critical_failure: Critical Failure
examples: Examples
examples_one: Example
more_examples: "{count} more examples"
formula: Formula
when: When {condition}
otherwise: Otherwise
choose: Choose {count}.
chance_of: Chance of {value}
chances_by: Chances by {input}
average_by: Average by {input}

# Tables
roll: Roll
result: Result
number: Number
chance: Chance
average: average
average_of: avg {value}
again_reroll: "{times} rolls; reroll this result and repeats"
again_keep: "{times} rolls; reroll this result, keep repeats"
again_ignore: "{times} rolls; reroll this result, ignore repeats"
sort_by: Sort by {column}
filter: Filter rows
rows_shown: "{shown} of {total} rows"
cards_shown: "{shown} of {total}"
filters: Filters
row_count: "{count} in all"
no_rows: Nothing fits all of these.
show_rows: Show {count} results
show_rows_one: Show 1 result
more_rows: Show {count} more
clear_filters: Clear all
remove_filter: Remove the filter {filter}
find_choice: Find a choice
range_from: From
range_to: To
range_any: any
sort_order: Order
own_order: As in the book
all_columns: All columns
scroll: Scroll for more

# Rolling dice
roll_this: Roll {what}
try_it: Try it
roll_with: Roll…
work_out: Work it out
own_dice: Your dice
own_dice_hint: "if you rolled them: 3, 4"
next_die: Next, roll a {die} and add it to your dice.
roll_rest: Roll the rest for me
unused_dice: "Not needed: {faces}"
bad_dice: Give your dice as whole numbers, such as 3, 4.
bad_face: A {die} cannot show {face}. Give each die by itself, in order.
working: Working
show_row: Show row {row}
add_item: Add
remove_item: Remove
amount_hint: Type an amount such as {example}.
recent_rolls: Recent rolls
clear_rolls: Clear
dice_and_rolls: Dice and recent rolls
any_dice: Dice to roll
not_dice: Type dice such as 2d6+3, 4d6kh3 or max(1, d4-1).
undo_clear: Undo Clear
copy_rolls: Copy
copied: Copied
not_copied: Copy the selected rolls.
picking_words: highest, lowest, higher, lower # after 3d6, these make a tap show the faces and no total
not_loaded: The rules could not be loaded. Check your connection and try again.
chances: Chances
chances_exact: exact
chances_sampled: "estimated from {count} rolls"
chances_working: Working out the chances…
chances_need_inputs: Fill in the form to see the chances.
chances_each: Each result
chances_at_least: At least
chances_rest: Any other
chances_mean: Average
chances_mean_of: "{title}, on average"
chances_failure: "{share} of rolls cannot be worked out: {reason}"

# Generators
roll_again: Roll again
undo: Undo
card_parts: Lock, reroll or choose
lock_part: Lock {what}
reroll_part: Reroll {what}
choose_part: Choose {what}
held_for: Stays while {what} is locked
keep_card: Keep
card_kept: Kept in this browser.
card_not_kept: This browser could not keep it. Share it or copy it instead.
kept_cards: Kept in this browser
bring_back: Bring back {what}
share_card: Share link
link_copied: The link is copied.
print_card: Print
copy_text: Copy as text
copy_markdown: Copy as Markdown
copy_by_hand: Copy the selected text.
card_damaged: This link is damaged, perhaps cut short when it was copied. Ask for it again, or roll anew.
card_outdated: The rules have changed since this was rolled, and no longer give the same result. Ask for a new link, or roll anew.
card_unchanged: The rules have changed since this was rolled, but its dice still give the same result.
steps: Steps
step_from: from
step_each_from: each from
step_depending: depending on {what}
step_dice: a roll of {what}
step_some_dice: a roll of the dice
step_table: a roll on {what}
step_pick: a random pick from {what}
step_card: a card from {what}
step_no_repeats: "{what} without repeats"
step_rule: another rule
a_table: a table
a_list: a list
draw_card: Draw
shuffle: Shuffle
shuffled: Shuffled.
undo_shuffle: Undo Shuffle
cards_left: "{count} of {total} left"
still_in_deck: Still in the deck
drawn_so_far: Drawn so far
deck_empty: The deck is empty. Shuffle to draw again.
deck_changed: The book's deck has changed since you last drew. The cards that you drew are still out.
deck_not_stored: This browser stores nothing, so leaving the page will shuffle the deck.

# Values
yes: yes
no: no
range: "{least} to {most}"
coins: cp 1, sp 10, ep 50, gp 100, pp 1000 # their worth, for sorting prices that are typed as text
measures: mile 5280, round 6, minute 60, hour 3600, day 86400, week 604800, year 31536000 # likewise, in feet or seconds
ranks: >- # words that a column is sorted by from least to most, with a semicolon after each scale
  tiny, small, medium, large, huge, gargantuan, colossal;
  common, uncommon, rare, very rare, epic, legendary, artifact;
  trivial, very easy, easy, medium, moderate, hard, very hard, deadly, nearly impossible;
  none, light, medium, heavy; none, low, medium, high; slow, normal, fast; minor, moderate, major
thousands_separator: "," # in another language, these three come from Unicode's locale data
decimal_separator: "."
percent: "{number}%"

# Search
search: Search
search_for: A rule, a word, dice or a number
close_search: Close
results: "{count} results"
results_one: 1 result
no_results: Nothing found.
more_results: More results
search_failed: The search could not be loaded. Try again when you have reception.
search_all: Search all books
search_corrected: "Showing results for “{query}”."
search_incomplete: "Could not be searched: {books}."
search_offline: You are offline. The search will run when you are back online.

# The printed book
index: Index
credits: Credits
license: License
page_reference: p. {page}

# Reading
glossary: Glossary
contents: Contents
see_all: See all {count}
edit_page: Edit this page
edit_table: Edit this table
referred_to_by: Referred to by
preview: Preview
open: Open
read_on: It goes on. Read the rest
close: Close
switch_to_dark: Switch to dark
switch_to_light: Switch to light
made_with: Made with Rulepress and Material for MkDocs

# Exports
downloads: Downloads
tables_of: "{title}: tables"
download_pdf: The book, to print.
download_json: The whole book as data, for other programs.
download_schema: The JSON Schema of that data.
download_csv: Every table, as CSV files.
download_xlsx: Every table, as a spreadsheet.
download_foundry: A module for Foundry VTT, with the pages and the roll tables.
download_manifest: Paste this link's address into Foundry's “Install Module”.
download_python: The rules as a Python package. Install it with pip.
download_javascript: The rules as a JavaScript module, with its types.

# Offline use
save_offline: Save for offline use
megabytes: "{number} MB"
saved_short: Saved offline
saving_goes_on: It goes on if you leave this page.
offline_shelf: There is no connection. These are saved on this device.
saving_offline: Saving… {percent}%
saved_offline: This version is saved on this device.
offline_expiry: Safari deletes the copy after seven days without a visit.
saving_failed: It could not be saved. Check your connection and free space.
remove_offline: Remove saved copy
updated_offline: The rules have been updated.
reload: Reload
