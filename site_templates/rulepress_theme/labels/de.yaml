# German, translated by a language model. A label that is missing here is shown in English.

# The shelf and editions
rulebooks: Regelwerke
version: Version {version}
latest: aktuell
draft: Entwurf

# Changes between editions

# Rules
success: Erfolg
critical_success: Kritischer Erfolg
failure: Fehlschlag
critical_failure: Kritischer Fehlschlag
examples: Beispiele
examples_one: Beispiel
more_examples: "{count} weitere Beispiele"
formula: Formel

# Tables
roll: Wurf
result: Ergebnis
number: Zahl
chance: Chance

# Rolling dice

# Values
yes: ja
no: nein

# Search

# Reading
glossary: Glossar

# Offline use
