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
search: Suchen
search_for: Regel, Wort, Würfel oder Zahl
close_search: Schließen
results: "{count} Treffer"
results_one: 1 Treffer
no_results: Nichts gefunden.
more_results: Weitere Treffer
search_failed: Die Suche konnte nicht geladen werden. Versuche es wieder, wenn du Empfang hast.

# Reading
glossary: Glossar

# Offline use
save_offline: Offline speichern
saving_offline: Wird gespeichert … {percent} %
saved_offline: Diese Version ist auf diesem Gerät gespeichert.
saving_failed: Speichern fehlgeschlagen. Prüfe Verbindung und Speicherplatz.
remove_offline: Gespeicherte Kopie entfernen
updated_offline: Die Regeln wurden aktualisiert.
reload: Neu laden
