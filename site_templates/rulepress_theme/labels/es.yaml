# Spanish, translated by a language model. A label that is missing here is shown in English.

# The shelf and editions
rulebooks: Reglamentos
version: Versión {version}
latest: actual
draft: borrador
old: antigua
pre_release: preliminar
not_found: Página no encontrada
not_found_why: No hay ninguna página en esta dirección. Puede que se haya renombrado o eliminado.

# Changes between editions
changes: Cambios
changes_in: Cambios en {version}
changes_in_draft: Cambios en el borrador
changes_since: Lo que ha cambiado desde {version}.
changes_none: Ninguna regla ha cambiado desde {version}.
changes_first: Esta es la primera edición.
changes_follow: En consecuencia
changes_more: "{count} más"
changes_elsewhere: Otros
released_on: Publicada el {date}.
withdrawn: retirada
withdrawn_on: Retirada el {date}.
history: Historial de versiones
history_feed: Seguir las nuevas versiones (Atom)
history_ends: Hay versiones más recientes, que esta página no describe.
history_read: Leer esta versión
mark_changed: cambiado en {version}
mark_added: nuevo en {version}
differences: Diferencias con el original
hack_of: Esto es un hack de {title}.
differences_see: Ver qué cambia.
differences_lead: Todo lo que no figura aquí es igual que allí.
differences_none: Ninguna regla es distinta.
differences_original: Leer el original.
differences_examples: Ejemplos que ya no valen
mark_changed_in_hack: cambiado en este hack
mark_added_in_hack: nuevo en este hack
versions: Reglamentos y versiones
notice_draft: "Esto es un borrador: no está publicado y aún puede cambiar."
notice_preview: Esta es una versión preliminar y aún puede cambiar.
notice_withdrawn: Esta versión se retiró y no debería usarse.
notice_why: Leer por qué.
notice_old: Esta es una versión antigua de las reglas.
notice_latest: Leer la más reciente, {version}.
notice_latest_unnamed: Leer la versión más reciente.
notice_untranslated: El texto subrayado con puntos aún no está traducido.
language: Idioma
all_versions: Todas las versiones
page_missing: La página que leías no está en esta versión.
page_missing_short: sin esta página
change_added: Nuevo
change_removed: Eliminado
change_changed: Cambiado
change_renamed: Renombrado
change_follows: Depende de esto
odds_mean: media
odds_range: rango
odds_given: con {inputs}
field_across: Segundo eje {name}
field_again: Tirar de nuevo
field_always: Siempre
field_appearance: Aspecto
field_autolink: Enlace en cada mención
field_average: Media visible
field_blanks: Huecos
field_chances: Probabilidades visibles
field_chart: Gráfico
field_choose: Opciones a elegir
field_column: Columna {name}
field_contents: Índice
field_credit: Créditos
field_default: Por defecto
field_deck: Mazo de cartas
field_description: Descripción
field_each_column: Una tirada por columna
field_example: Ejemplo
field_fact: "{name}"
field_field: Campo {name}
field_filters: Filtros
field_footnote: Nota
field_formatting: Formato
field_formula: Fórmula
field_gives: "{name}"
field_group: Grupo
field_hidden: Oculto
field_input: Entrada {name}
field_input_order: Orden de las entradas
field_labels: Etiquetas
field_language: Idioma
field_let: "{name}"
field_license: Licencia
field_links: Enlaces
field_markdown: Tipo de Markdown
field_match: Frases
field_max_depth: Repeticiones máximas
field_odds: En juego
field_option: Opción
field_outcome: Desenlace {name}
field_outcome_order: Orden de los desenlaces
field_page_order: Orden de las páginas
field_pattern: Patrón {name}
field_range: Intervalo
field_redirect_from: Direcciones anteriores
field_requires: Requisito
field_result: Resultado
field_roll: Tirada {name}
field_rolled: Dados
field_row_order: Orden de las filas
field_card: Ficha de cada fila
field_generator_card: Ficha
field_own_card: Ficha propia
field_cards: Mostrada como fichas
field_row_page: Página de cada fila
field_row_pages: Una página por fila
field_shows: Muestra
field_tap: Tirada al tocar
field_text: Texto
field_title: Título
field_unit: Unidad
field_value: Valor

# Rules
success: Éxito
critical_success: Éxito crítico
failure: Fallo
critical_failure: Fallo crítico
examples: Ejemplos
examples_one: Ejemplo
more_examples: "{count} ejemplos más"
formula: Fórmula
when: Si {condition}
otherwise: En otro caso
choose: Elige {count}.
chance_of: Probabilidad de {value}
chances_by: Probabilidades según {input}
average_by: Media según {input}

# Tables
roll: Tirada
result: Resultado
number: Número
chance: Probabilidad
average: media
average_of: media {value}
again_reroll: "{times} tiradas; repite este resultado y los duplicados"
again_keep: "{times} tiradas; repite este resultado, conserva los duplicados"
again_ignore: "{times} tiradas; repite este resultado, ignora los duplicados"
sort_by: Ordenar por {column}
filter: Filtrar filas
rows_shown: "{shown} de {total} filas"
cards_shown: "{shown} de {total}"
filters: Filtros
row_count: "{count} en total"
no_rows: Nada cumple todo esto.
show_rows: Ver {count} resultados
show_rows_one: Ver 1 resultado
more_rows: Ver {count} más
clear_filters: Quitar todos
remove_filter: Quitar el filtro {filter}
find_choice: Buscar una opción
range_from: Desde
range_to: Hasta
range_any: cualquiera
sort_order: Orden
own_order: Como en el libro
all_columns: Todas las columnas
scroll: Desliza para ver más

# Rolling dice
roll_this: Tirar {what}
try_it: Probar
roll_with: Tirar…
work_out: Calcular
own_dice: Tus dados
own_dice_hint: "si ya los tiraste: 3, 4"
next_die: Ahora tira un {die} y añádelo a tus dados.
roll_rest: Tirar el resto por mí
unused_dice: "Sobran: {faces}"
bad_dice: Escribe tus dados como números enteros, por ejemplo 3, 4.
bad_face: Un {die} no puede dar {face}. Escribe cada dado por separado, en orden.
working: Cálculo
show_row: Ver la fila {row}
add_item: Añadir
remove_item: Quitar
amount_hint: Escribe una cantidad como {example}.
recent_rolls: Últimas tiradas
clear_rolls: Borrar
dice_and_rolls: Dados y últimas tiradas
any_dice: Dados que tirar
not_dice: Escribe dados como 2d6+3, 4d6kh3 o max(1, d4-1).
undo_clear: Deshacer
copy_rolls: Copiar
copied: Copiado
not_copied: Copia las tiradas seleccionadas.
picking_words: alto, altos, bajo, bajos, mayor, mayores, menor, menores
not_loaded: No se pudieron cargar las reglas. Comprueba la conexión e inténtalo de nuevo.
chances: Probabilidades
chances_exact: exactas
chances_sampled: "estimadas con {count} tiradas"
chances_working: Calculando las probabilidades…
chances_need_inputs: Completa el formulario para ver las probabilidades.
chances_each: Cada resultado
chances_at_least: Al menos
chances_rest: Cualquier otro
chances_mean: Media
chances_mean_of: "{title}, de media"
chances_failure: "El {share} de las tiradas no se puede calcular: {reason}"

# Generators
roll_again: Tirar de nuevo
undo: Deshacer
card_parts: Fijar, repetir o elegir
lock_part: Fijar {what}
reroll_part: Repetir {what}
choose_part: Elegir {what}
held_for: No cambia mientras se fije {what}
keep_card: Guardar
card_kept: Guardado en este navegador.
card_not_kept: Este navegador no pudo guardarlo. Compártelo o cópialo.
kept_cards: Guardados en este navegador
bring_back: Recuperar {what}
share_card: Compartir
link_copied: El enlace está copiado.
print_card: Imprimir
copy_text: Copiar como texto
copy_markdown: Copiar como Markdown
copy_by_hand: Copia el texto seleccionado.
card_damaged: Este enlace está dañado; quizá se cortó al copiarlo. Pídelo otra vez o tira de nuevo.
card_outdated: Las reglas han cambiado desde esta tirada y ya no dan el mismo resultado. Pide un enlace nuevo o tira de nuevo.
card_unchanged: Las reglas han cambiado desde esta tirada, pero sus dados aún dan el mismo resultado.
steps: Pasos
step_from: a partir de
step_each_from: cada uno a partir de
step_depending: según {what}
step_dice: una tirada de {what}
step_some_dice: una tirada de dados
step_table: una tirada en {what}
step_pick: una elección al azar de {what}
step_card: una carta de {what}
step_no_repeats: "{what} sin repetir"
step_rule: otra regla
a_table: una tabla
a_list: una lista
draw_card: Robar
shuffle: Barajar
shuffled: Mazo barajado.
undo_shuffle: Deshacer el barajado
cards_left: "Cartas restantes: {count} de {total}"
still_in_deck: Aún en el mazo
drawn_so_far: Cartas robadas
deck_empty: El mazo está vacío. Baraja para volver a robar.
deck_changed: El mazo del libro ha cambiado desde el último robo. Las cartas robadas siguen fuera.
deck_not_stored: Este navegador no guarda nada, así que al salir de la página se barajará el mazo.

# Values
yes: sí
no: no
range: "{least} a {most}"
coins: pc 1, pp 10, pe 50, po 100, ppt 1000
measures: km 1000, asalto 6, minuto 60, hora 3600, día 86400, semana 604800, año 31536000
ranks: >-
  diminuto, pequeño, mediano, grande, enorme, gargantuesco;
  común, infrecuente, poco común, raro, muy raro, legendario, artefacto;
  muy fácil, fácil, media, moderada, difícil, muy difícil, mortal, casi imposible;
  ligera, media, pesada; bajo, medio, alto; lento, normal, rápido

# Search
search: Buscar
search_for: Una regla, una palabra, dados o un número
close_search: Cerrar
results: "{count} resultados"
results_one: 1 resultado
no_results: No se encontró nada.
more_results: Más resultados
search_failed: No se pudo cargar la búsqueda. Inténtalo de nuevo cuando tengas cobertura.
search_all: Buscar en todos los libros
search_corrected: "Resultados de «{query}»."
search_incomplete: "No se pudo buscar en: {books}."
search_offline: No hay conexión. La búsqueda se hará cuando vuelva.

# The printed book
index: Índice alfabético
credits: Créditos
license: Licencia
page_reference: pág. {page}

# Reading
glossary: Glosario
contents: Índice
see_all: Ver todo ({count})
edit_page: Editar esta página
edit_table: Editar esta tabla
referred_to_by: Se menciona en
preview: Vista previa
open: Abrir
read_on: Continúa. Leer el resto
close: Cerrar
switch_to_dark: Cambiar al tema oscuro
switch_to_light: Cambiar al tema claro
made_with: Hecho con Rulepress y Material for MkDocs

# Exports
downloads: Descargas
tables_of: "{title}: tablas"
download_pdf: El libro, para imprimir.
download_json: Todo el libro como datos, para otros programas.
download_schema: El esquema JSON de esos datos.
download_csv: Todas las tablas, en archivos CSV.
download_xlsx: Todas las tablas, en una hoja de cálculo.
download_foundry: Un módulo para Foundry VTT, con las páginas y las tablas aleatorias.
download_manifest: Pega la dirección de este enlace en «Instalar módulo» de Foundry.
download_python: Las reglas como paquete de Python. Se instala con pip.
download_javascript: Las reglas como módulo de JavaScript, con sus tipos.

# Offline use
save_offline: Guardar sin conexión
megabytes: "{number} MB"
saved_short: Guardado sin conexión
saving_goes_on: Continúa aunque salgas de esta página.
offline_shelf: No hay conexión. Estas reglas están guardadas en este dispositivo.
saving_offline: Guardando… {percent} %
saved_offline: Esta versión está guardada en este dispositivo.
offline_expiry: Safari borra la copia tras siete días sin visitas.
saving_failed: No se pudo guardar. Comprueba la conexión y el espacio libre.
remove_offline: Eliminar la copia
updated_offline: Las reglas se han actualizado.
reload: Recargar
