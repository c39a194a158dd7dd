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
search: Rechercher
search_for: Une règle, un mot, des dés ou un nombre
close_search: Fermer
results: "{count} résultats"
results_one: 1 résultat
no_results: Aucun résultat.
more_results: Plus de résultats
search_failed: La recherche n’a pas pu être chargée. Réessayez quand vous aurez du réseau.

# Reading
glossary: Glossaire

# Offline use
save_offline: Enregistrer hors ligne
saving_offline: Enregistrement… {percent} %
saved_offline: Cette version est enregistrée sur cet appareil.
saving_failed: Échec de l’enregistrement. Vérifiez la connexion et l’espace libre.
remove_offline: Supprimer la copie
updated_offline: Les règles ont été mises à jour.
reload: Recharger
