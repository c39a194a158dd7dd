# German, translated by a language model. A label that is missing here is shown in English.

# The shelf and editions
rulebooks: Regelwerke
version: Version {version}
latest: aktuell
draft: Entwurf
old: alt
pre_release: Vorabversion
not_found: Seite nicht gefunden
not_found_why: Unter dieser Adresse gibt es keine Seite. Vielleicht wurde sie umbenannt oder entfernt.

# Changes between editions
changes: Änderungen
changes_in: Änderungen in {version}
changes_in_draft: Änderungen im Entwurf
changes_since: Was sich seit {version} geändert hat.
changes_none: Seit {version} hat sich keine Regel geändert.
changes_first: Dies ist die erste Ausgabe.
changes_follow: Daraus folgt
changes_more: "{count} weitere"
changes_elsewhere: Sonstiges
released_on: Veröffentlicht am {date}.
withdrawn: zurückgezogen
withdrawn_on: Zurückgezogen am {date}.
history: Versionsgeschichte
history_feed: Neue Versionen abonnieren (Atom-Feed)
history_ends: Es gibt neuere Versionen, die diese Seite nicht beschreibt.
history_read: Diese Version lesen
mark_changed: geändert in {version}
mark_added: neu in {version}
differences: Unterschiede zum Original
hack_of: Dies ist ein Hack von {title}.
differences_see: Zu den Unterschieden.
differences_lead: Alles, was hier nicht steht, gilt wie dort.
differences_none: Keine Regel weicht davon ab.
differences_original: Zum Original.
differences_examples: Beispiele, die nicht mehr gelten
mark_changed_in_hack: in diesem Hack geändert
mark_added_in_hack: neu in diesem Hack
versions: Regelwerke und Versionen
notice_draft: "Dies ist ein Entwurf: Er ist nicht veröffentlicht und kann sich noch ändern."
notice_preview: Dies ist eine Vorabversion, die sich noch ändern kann.
notice_withdrawn: Diese Version wurde zurückgezogen und sollte nicht gespielt werden.
notice_why: Zur Begründung.
notice_old: Dies ist eine alte Version der Regeln.
notice_latest: Zur neuesten Version, {version}.
notice_latest_unnamed: Zur neuesten Version.
notice_untranslated: Gepunktet unterstrichener Text ist noch nicht übersetzt.
language: Sprache
all_versions: Alle Versionen
page_missing: Die Seite, die du gelesen hast, gibt es in dieser Version nicht.
page_missing_short: ohne diese Seite
change_added: Neu
change_removed: Entfernt
change_changed: Geändert
change_renamed: Umbenannt
change_follows: Hängt davon ab
odds_mean: Mittel
odds_range: Spanne
odds_given: mit {inputs}
field_across: Zweite Achse {name}
field_again: Erneut würfeln
field_always: Immer
field_appearance: Aussehen
field_autolink: Bei Erwähnung verlinkt
field_average: Mittelwert angezeigt
field_blanks: Lücken
field_chances: Chancen angezeigt
field_chart: Diagramm
field_choose: Anzahl zur Wahl
field_column: Spalte {name}
field_contents: Inhalt
field_credit: Urheber
field_default: Vorgabe
field_deck: Als Kartenstapel
field_description: Beschreibung
field_each_column: Ein Wurf je Spalte
field_example: Beispiel
field_fact: "{name}"
field_field: Feld {name}
field_filters: Filter
field_footnote: Fußnote
field_formatting: Formatierung
field_formula: Formel
field_gives: "{name}"
field_group: Gruppe
field_hidden: Verborgen
field_input: Eingabe {name}
field_input_order: Reihenfolge der Eingaben
field_labels: Beschriftungen
field_language: Sprache
field_let: "{name}"
field_license: Lizenz
field_links: Links
field_markdown: Art des Markdowns
field_match: Wendungen
field_max_depth: Höchste Tiefe
field_odds: Im Spiel
field_option: Option
field_outcome: Ausgang {name}
field_outcome_order: Reihenfolge der Ausgänge
field_page_order: Reihenfolge der Seiten
field_pattern: Muster {name}
field_range: Bereich
field_redirect_from: Alte Adressen
field_requires: Voraussetzung
field_result: Ergebnis
field_roll: Wurf {name}
field_rolled: Würfel
field_row_order: Reihenfolge der Zeilen
field_card: Karte jeder Zeile
field_generator_card: Karte
field_own_card: Eigene Karte
field_cards: Als Karten gezeigt
field_row_page: Seite jeder Zeile
field_row_pages: Eine Seite je Zeile
field_shows: Zeigt
field_tap: Wurf beim Antippen
field_text: Text
field_title: Titel
field_unit: Einheit
field_value: Wert

# Rules
success: Erfolg
critical_success: Kritischer Erfolg
failure: Fehlschlag
critical_failure: Kritischer Fehlschlag
examples: Beispiele
examples_one: Beispiel
more_examples: "{count} weitere Beispiele"
formula: Formel
when: Wenn {condition}
otherwise: Sonst
choose: Wähle {count}.
chance_of: Chance auf {value}
chances_by: Chancen nach {input}
average_by: Durchschnitt nach {input}

# Tables
roll: Wurf
result: Ergebnis
number: Zahl
chance: Chance
average: Durchschnitt
average_of: Ø {value}
again_reroll: "{times} Würfe; dieses Ergebnis und Wiederholungen neu würfeln"
again_keep: "{times} Würfe; dieses Ergebnis neu würfeln, Wiederholungen zählen"
again_ignore: "{times} Würfe; dieses Ergebnis neu würfeln, Wiederholungen entfallen"
sort_by: Nach {column} sortieren
filter: Zeilen filtern
rows_shown: "{shown} von {total} Zeilen"
cards_shown: "{shown} von {total}"
filters: Filter
row_count: "{count} insgesamt"
no_rows: Nichts passt zu allem.
show_rows: "{count} Treffer zeigen"
show_rows_one: 1 Treffer zeigen
more_rows: "{count} weitere zeigen"
clear_filters: Alle aufheben
remove_filter: Filter {filter} aufheben
find_choice: Auswahl suchen
range_from: Von
range_to: Bis
range_any: beliebig
sort_order: Reihenfolge
own_order: Wie im Buch
all_columns: Alle Spalten
scroll: Seitwärts geht es weiter

# Rolling dice
roll_this: "{what} würfeln"
try_it: Ausprobieren
roll_with: Würfeln…
work_out: Ausrechnen
own_dice: Eigene Würfel
own_dice_hint: "falls selbst gewürfelt: 3, 4"
next_die: Würfle jetzt einen {die} und trage ihn dazu ein.
roll_rest: Den Rest für mich würfeln
unused_dice: "Nicht gebraucht: {faces}"
bad_dice: Gib die Würfel als ganze Zahlen an, etwa 3, 4.
bad_face: Ein {die} kann keine {face} zeigen. Gib jeden Würfel einzeln an, der Reihe nach.
working: Rechenweg
show_row: Zeile {row} zeigen
add_item: Hinzufügen
remove_item: Entfernen
amount_hint: Gib einen Betrag wie {example} ein.
recent_rolls: Letzte Würfe
clear_rolls: Leeren
dice_and_rolls: Würfel und letzte Würfe
any_dice: Würfel für den Wurf
not_dice: Gib Würfel wie 2W6+3, 4d6kh3 oder max(1, W4-1) ein.
undo_clear: Wiederherstellen
copy_rolls: Kopieren
copied: Kopiert
not_copied: Kopiere die markierten Würfe.
picking_words: höchste, höchsten, höhere, höheren, niedrigste, niedrigsten, niedrigere, niedrigeren
not_loaded: Die Regeln konnten nicht geladen werden. Prüfe die Verbindung und versuche es noch einmal.
chances: Chancen
chances_exact: exakt
chances_sampled: "geschätzt aus {count} Würfen"
chances_working: Die Chancen werden berechnet…
chances_need_inputs: Fülle das Formular aus, um die Chancen zu sehen.
chances_each: Jedes Ergebnis
chances_at_least: Mindestens
chances_rest: Alle anderen
chances_mean: Durchschnitt
chances_mean_of: "{title} im Schnitt"
chances_failure: "{share} der Würfe lassen sich nicht berechnen: {reason}"

# Generators
roll_again: Neu würfeln
undo: Rückgängig
card_parts: Festhalten, neu würfeln oder wählen
lock_part: "{what} festhalten"
reroll_part: "{what} neu würfeln"
choose_part: "{what} wählen"
held_for: Bleibt, solange {what} festgehalten ist
keep_card: Merken
card_kept: In diesem Browser gemerkt.
card_not_kept: Dieser Browser konnte es nicht speichern. Teile oder kopiere es stattdessen.
kept_cards: In diesem Browser gemerkt
bring_back: "{what} zurückholen"
share_card: Link teilen
link_copied: Der Link ist kopiert.
print_card: Drucken
copy_text: Als Text kopieren
copy_markdown: Als Markdown kopieren
copy_by_hand: Kopiere den markierten Text.
card_damaged: Dieser Link ist beschädigt, vielleicht beim Kopieren abgeschnitten. Lass ihn dir noch einmal schicken oder würfle neu.
card_outdated: Die Regeln haben sich seit diesem Wurf geändert und ergeben nicht mehr dasselbe. Lass dir einen neuen Link schicken oder würfle neu.
card_unchanged: Die Regeln haben sich seit diesem Wurf geändert, aber seine Würfel ergeben noch dasselbe.
steps: Schritte
step_from: aus
step_each_from: jeweils aus
step_depending: je nach {what}
step_dice: einem Wurf mit {what}
step_some_dice: einem Würfelwurf
step_table: einem Wurf auf {what}
step_pick: einer Zufallswahl aus {what}
step_card: einer Karte aus {what}
step_no_repeats: "{what} ohne Wiederholung"
step_rule: einer anderen Regel
a_table: einer Tabelle
a_list: einer Liste
draw_card: Ziehen
shuffle: Mischen
shuffled: Gemischt.
undo_shuffle: Mischen rückgängig
cards_left: Noch {count} von {total}
still_in_deck: Noch im Stapel
drawn_so_far: Bisher gezogen
deck_empty: Der Stapel ist leer. Zum Weiterziehen bitte mischen.
deck_changed: Der Stapel im Buch hat sich seit dem letzten Ziehen geändert. Gezogene Karten bleiben draußen.
deck_not_stored: Dieser Browser speichert nichts. Beim Verlassen der Seite wird der Stapel gemischt.

# Values
yes: ja
no: nein
range: "{least} bis {most}"
coins: KM 1, SM 10, EM 50, GM 100, PM 1000
measures: km 1000, runde 6, minute 60, stunde 3600, tag 86400, woche 604800, jahr 31536000
ranks: >-
  winzig, klein, mittelgroß, groß, riesig, gigantisch;
  gewöhnlich, ungewöhnlich, selten, sehr selten, legendär, artefakt;
  sehr leicht, leicht, mittel, mittelschwer, schwer, sehr schwer, tödlich, fast unmöglich;
  niedrig, mittel, hoch; langsam, normal, schnell

# Search
search: Suchen
search_for: Regel, Wort, Würfel oder Zahl
close_search: Schließen
results: "{count} Treffer"
results_one: 1 Treffer
no_results: Nichts gefunden.
more_results: Weitere Treffer
search_failed: Die Suche konnte nicht geladen werden. Versuche es wieder, wenn du Empfang hast.
search_all: Alle Bücher durchsuchen
search_corrected: "Ergebnisse für „{query}“."
search_incomplete: "Nicht durchsucht: {books}."
search_offline: Keine Verbindung. Die Suche läuft, sobald sie wieder steht.

# The printed book
index: Register
credits: Mitwirkende
license: Lizenz
page_reference: S. {page}

# Reading
glossary: Glossar
contents: Inhalt
see_all: Alle {count} anzeigen
edit_page: Diese Seite bearbeiten
edit_table: Diese Tabelle bearbeiten
referred_to_by: Erwähnt in
preview: Vorschau
open: Öffnen
read_on: Es geht weiter. Den Rest lesen
close: Schließen
switch_to_dark: Dunkles Design
switch_to_light: Helles Design
made_with: Erstellt mit Rulepress und Material for MkDocs

# Exports
downloads: Downloads
tables_of: "{title}: Tabellen"
download_pdf: Das Buch zum Ausdrucken.
download_json: Das ganze Buch als Daten für andere Programme.
download_schema: Das JSON-Schema dieser Daten.
download_csv: Alle Tabellen als CSV-Dateien.
download_xlsx: Alle Tabellen als Arbeitsmappe.
download_foundry: Ein Modul für Foundry VTT mit den Seiten und den Würfeltabellen.
download_manifest: Die Adresse dieses Links in Foundry unter „Modul installieren“ einfügen.
download_python: Die Regeln als Python-Paket, zu installieren mit pip.
download_javascript: Die Regeln als JavaScript-Modul mit Typen.

# Offline use
save_offline: Offline speichern
megabytes: "{number} MB"
saved_short: Offline gespeichert
saving_goes_on: Es geht weiter, auch wenn du die Seite verlässt.
offline_shelf: Es gibt keine Verbindung. Diese Regeln sind auf dem Gerät gespeichert.
saving_offline: Wird gespeichert … {percent} %
saved_offline: Diese Version ist auf diesem Gerät gespeichert.
offline_expiry: Safari löscht die Kopie nach sieben Tagen ohne Besuch.
saving_failed: Speichern fehlgeschlagen. Prüfe Verbindung und Speicherplatz.
remove_offline: Gespeicherte Kopie entfernen
updated_offline: Die Regeln wurden aktualisiert.
reload: Neu laden
