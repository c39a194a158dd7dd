# French, translated by a language model. A label that is missing here is shown in English.

# The shelf and editions
rulebooks: Livres de règles
version: Version {version}
latest: actuelle
draft: brouillon
old: ancienne
pre_release: préversion
not_found: Page introuvable
not_found_why: Il n’y a pas de page à cette adresse. Elle a peut-être été renommée ou supprimée.

# Changes between editions
changes: Modifications
changes_in: Modifications de la {version}
changes_in_draft: Modifications du brouillon
changes_since: Ce qui a changé depuis la {version}.
changes_none: Aucune règle n’a changé depuis la {version}.
changes_first: Ceci est la première édition.
changes_follow: En conséquence
changes_more: "{count} de plus"
changes_elsewhere: Divers
released_on: Publiée le {date}.
withdrawn: retirée
withdrawn_on: Retirée le {date}.
history: Historique des versions
history_feed: Suivre les nouvelles versions (flux Atom)
history_ends: Il existe des versions plus récentes, que cette page ne décrit pas.
history_read: Lire cette version
mark_changed: modifié en {version}
mark_added: nouveau en {version}
differences: Différences avec l’original
hack_of: Ceci est un hack de {title}.
differences_see: Voir ce qui change.
differences_lead: Tout ce qui ne figure pas ici reste inchangé.
differences_none: Aucune règle n’en diffère.
differences_original: Lire l’original.
differences_examples: Exemples qui ne s’appliquent plus
mark_changed_in_hack: modifié dans ce hack
mark_added_in_hack: nouveau dans ce hack
versions: Livres de règles et versions
notice_draft: "Ceci est un brouillon : il n’est pas publié et peut encore changer."
notice_preview: Ceci est une préversion, qui peut encore changer.
notice_withdrawn: Cette version a été retirée, et ne devrait pas être utilisée.
notice_why: Lire pourquoi.
notice_old: Ceci est une ancienne version des règles.
notice_latest: Lire la plus récente, {version}.
notice_latest_unnamed: Lire la version la plus récente.
notice_untranslated: Le texte souligné en pointillé n’est pas encore traduit.
language: Langue
all_versions: Toutes les versions
page_missing: La page que vous lisiez n’existe pas dans cette version.
page_missing_short: sans cette page
change_added: Nouveau
change_removed: Supprimé
change_changed: Modifié
change_renamed: Renommé
change_follows: En dépend
odds_mean: moyenne
odds_range: étendue
odds_given: avec {inputs}
field_across: Second axe {name}
field_again: Relancer
field_always: Toujours
field_appearance: Apparence
field_autolink: Lien à chaque mention
field_average: Moyenne affichée
field_blanks: Blancs
field_chances: Chances affichées
field_chart: Graphique
field_choose: Options à choisir
field_column: Colonne {name}
field_contents: Sommaire
field_credit: Crédits
field_default: Par défaut
field_deck: Paquet de cartes
field_description: Description
field_each_column: Un jet par colonne
field_example: Exemple
field_fact: "{name}"
field_field: Champ {name}
field_filters: Filtres
field_footnote: Note
field_formatting: Mise en forme
field_formula: Formule
field_gives: "{name}"
field_group: Groupe
field_hidden: Masqué
field_input: Entrée {name}
field_input_order: Ordre des entrées
field_labels: Libellés
field_language: Langue
field_let: "{name}"
field_license: Licence
field_links: Liens
field_markdown: Type de Markdown
field_match: Expressions
field_max_depth: Répétitions au plus
field_odds: En jeu
field_option: Option
field_outcome: Issue {name}
field_outcome_order: Ordre des issues
field_page_order: Ordre des pages
field_pattern: Motif {name}
field_range: Intervalle
field_redirect_from: Anciennes adresses
field_requires: Prérequis
field_result: Résultat
field_roll: Jet {name}
field_rolled: Dés
field_row_order: Ordre des lignes
field_card: Fiche de chaque ligne
field_generator_card: Fiche
field_own_card: Fiche personnalisée
field_cards: Affichée en fiches
field_row_page: Page de chaque ligne
field_row_pages: Une page par ligne
field_shows: Affiche
field_tap: Jet au toucher
field_text: Texte
field_title: Titre
field_unit: Unité
field_value: Valeur

# Rules
success: Réussite
critical_success: Réussite critique
failure: Échec
critical_failure: Échec critique
examples: Exemples
examples_one: Exemple
more_examples: "{count} autres exemples"
formula: Formule
when: Si {condition}
otherwise: Sinon
choose: Choisissez-en {count}.
chance_of: Probabilité de {value}
chances_by: Probabilités selon {input}
average_by: Moyenne selon {input}

# Tables
roll: Jet
result: Résultat
number: Nombre
chance: Probabilité
average: moyenne
average_of: moy. {value}
again_reroll: "{times} jets ; relancez ce résultat et les doublons"
again_keep: "{times} jets ; relancez ce résultat, gardez les doublons"
again_ignore: "{times} jets ; relancez ce résultat, ignorez les doublons"
sort_by: Trier par {column}
filter: Filtrer les lignes
rows_shown: "{shown} sur {total} lignes"
cards_shown: "{shown} sur {total}"
filters: Filtres
row_count: "{count} en tout"
no_rows: Rien ne correspond à tout cela.
show_rows: Voir {count} résultats
show_rows_one: Voir 1 résultat
more_rows: En voir {count} de plus
clear_filters: Tout effacer
remove_filter: Retirer le filtre {filter}
find_choice: Chercher un choix
range_from: De
range_to: À
range_any: tout
sort_order: Ordre
own_order: Comme dans le livre
all_columns: Toutes les colonnes
scroll: Faites défiler pour la suite

# Rolling dice
roll_this: Lancer {what}
try_it: Essayer
roll_with: Lancer…
work_out: Calculer
own_dice: Vos dés
own_dice_hint: "si vous les avez lancés : 3, 4"
next_die: Lancez maintenant un {die} et ajoutez-le à vos dés.
roll_rest: Lancer le reste pour moi
unused_dice: "Inutilisés : {faces}"
bad_dice: Saisissez vos dés en nombres entiers, par exemple 3, 4.
bad_face: Un {die} ne peut pas donner {face}. Saisissez chaque dé séparément, dans l’ordre.
working: Calcul
show_row: Voir la ligne {row}
add_item: Ajouter
remove_item: Retirer
amount_hint: Saisissez un montant tel que {example}.
recent_rolls: Derniers jets
clear_rolls: Effacer
dice_and_rolls: Dés et derniers jets
any_dice: Dés à lancer
not_dice: Saisissez des dés comme 2d6+3, 4d6kh3 ou max(1, d4-1).
undo_clear: Rétablir
copy_rolls: Copier
copied: Copié
not_copied: Copiez les jets sélectionnés.
picking_words: meilleur, meilleurs, pire, pires, élevé, élevés, faible, faibles
not_loaded: Les règles n’ont pas pu être chargées. Vérifiez la connexion et réessayez.
chances: Probabilités
chances_exact: exactes
chances_sampled: "estimées sur {count} jets"
chances_working: Calcul des probabilités…
chances_need_inputs: Remplissez le formulaire pour voir les probabilités.
chances_each: Chaque résultat
chances_at_least: Au moins
chances_rest: Tous les autres
chances_mean: Moyenne
chances_mean_of: "{title}, en moyenne"
chances_failure: "{share} des jets ne peuvent pas être calculés : {reason}"

# Generators
roll_again: Relancer
undo: Annuler
card_parts: Verrouiller, relancer ou choisir
lock_part: Verrouiller {what}
reroll_part: Relancer {what}
choose_part: Choisir {what}
held_for: Ne change pas tant que le verrou reste sur {what}
keep_card: Garder
card_kept: Gardé dans ce navigateur.
card_not_kept: Ce navigateur n’a pas pu le garder. Partagez-le ou copiez-le.
kept_cards: Gardés dans ce navigateur
bring_back: Rétablir {what}
share_card: Partager
link_copied: Le lien est copié.
print_card: Imprimer
copy_text: Copier en texte
copy_markdown: Copier en Markdown
copy_by_hand: Copiez le texte sélectionné.
card_damaged: Ce lien est endommagé, peut-être tronqué lors de la copie. Redemandez-le ou relancez.
card_outdated: Les règles ont changé depuis ce tirage et ne donnent plus le même résultat. Demandez un nouveau lien ou relancez.
card_unchanged: Les règles ont changé depuis ce tirage, mais ses dés donnent toujours le même résultat.
steps: Étapes
step_from: d’après
step_each_from: chacun d’après
step_depending: selon {what}
step_dice: un jet de {what}
step_some_dice: un jet de dés
step_table: un jet sur {what}
step_pick: un tirage au sort dans {what}
step_card: une carte de {what}
step_no_repeats: "{what} sans doublon"
step_rule: une autre règle
a_table: une table
a_list: une liste
draw_card: Piocher
shuffle: Mélanger
shuffled: Paquet mélangé.
undo_shuffle: Annuler le mélange
cards_left: Reste {count} sur {total}
still_in_deck: Encore dans le paquet
drawn_so_far: Cartes piochées
deck_empty: Le paquet est vide. Mélangez pour piocher à nouveau.
deck_changed: Le paquet du livre a changé depuis votre dernière pioche. Les cartes piochées restent sorties.
deck_not_stored: Ce navigateur n’enregistre rien. Quitter la page mélangera le paquet.

# Values
yes: oui
no: non
range: "{least} à {most}"
coins: pc 1, pa 10, pe 50, po 100, pp 1000
measures: km 1000, round 6, minute 60, heure 3600, jour 86400, semaine 604800, an 31536000, ans 31536000
ranks: >-
  minuscule, très petit, petit, moyen, grand, très grand, gigantesque;
  commun, courant, peu commun, peu courant, rare, très rare, légendaire, artefact;
  très facile, facile, moyen, difficile, très difficile, mortel, presque impossible;
  léger, intermédiaire, lourd; faible, moyen, élevé; lent, normal, rapide

# Search
search: Rechercher
search_for: Une règle, un mot, des dés ou un nombre
close_search: Fermer
results: "{count} résultats"
results_one: 1 résultat
no_results: Aucun résultat.
more_results: Plus de résultats
search_failed: La recherche n’a pas pu être chargée. Réessayez quand vous aurez du réseau.
search_all: Rechercher dans tous les livres
search_corrected: "Résultats pour « {query} »."
search_incomplete: "Recherche impossible dans : {books}."
search_offline: Vous êtes hors ligne. La recherche reprendra au retour de la connexion.

# The printed book
index: Index
credits: Crédits
license: Licence
page_reference: p. {page}

# Reading
glossary: Glossaire
contents: Sommaire
see_all: Voir les {count}
edit_page: Modifier cette page
edit_table: Modifier cette table
referred_to_by: Cité dans
preview: Aperçu
open: Ouvrir
read_on: Ce n’est pas tout. Lire la suite
close: Fermer
switch_to_dark: Passer au thème sombre
switch_to_light: Passer au thème clair
made_with: Réalisé avec Rulepress et Material for MkDocs

# Exports
downloads: Téléchargements
tables_of: "{title} : tables"
download_pdf: Le livre, à imprimer.
download_json: Tout le livre sous forme de données, pour d’autres programmes.
download_schema: Le schéma JSON de ces données.
download_csv: Toutes les tables, en fichiers CSV.
download_xlsx: Toutes les tables, dans un classeur.
download_foundry: Un module pour Foundry VTT, avec les pages et les tables aléatoires.
download_manifest: Collez l’adresse de ce lien dans « Installer un module » de Foundry.
download_python: Les règles en paquet Python, à installer avec pip.
download_javascript: Les règles en module JavaScript, avec ses types.

# Offline use
save_offline: Enregistrer hors ligne
megabytes: "{number} Mo"
saved_short: Enregistré hors ligne
saving_goes_on: Cela continue si vous quittez cette page.
offline_shelf: Il n’y a pas de connexion. Ces règles sont enregistrées sur cet appareil.
saving_offline: Enregistrement… {percent} %
saved_offline: Cette version est enregistrée sur cet appareil.
offline_expiry: Safari supprime la copie après sept jours sans visite.
saving_failed: Échec de l’enregistrement. Vérifiez la connexion et l’espace libre.
remove_offline: Supprimer la copie
updated_offline: Les règles ont été mises à jour.
reload: Recharger
