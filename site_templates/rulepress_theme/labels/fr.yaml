# French, translated by a language model. A label that is missing here is shown in English.

# The shelf and editions
rulebooks: Livres de règles
version: Version {version}
latest: actuelle
draft: brouillon

# Changes between editions

# Rules
success: Réussite
critical_success: Réussite critique
failure: Échec
critical_failure: Échec critique
examples: Exemples
examples_one: Exemple
more_examples: "{count} autres exemples"
formula: Formule

# Tables
roll: Jet
result: Résultat
number: Nombre
chance: Probabilité

# Rolling dice

# Values
yes: oui
no: non

# Search

# Reading
glossary: Glossaire

# Offline use
