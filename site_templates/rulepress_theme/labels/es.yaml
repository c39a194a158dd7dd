# Spanish, translated by a language model. A label that is missing here is shown in English.

# The shelf and editions
rulebooks: Reglamentos
version: Versión {version}
latest: actual
draft: borrador

# Changes between editions

# Rules
success: Éxito
critical_success: Éxito crítico
failure: Fallo
critical_failure: Fallo crítico
examples: Ejemplos
examples_one: Ejemplo
more_examples: "{count} ejemplos más"
formula: Fórmula

# Tables
roll: Tirada
result: Resultado
number: Número
chance: Probabilidad

# Rolling dice

# Values
yes: sí
no: no

# Search
search: Buscar
search_for: Una regla, una palabra, dados o un número
close_search: Cerrar
results: "{count} resultados"
results_one: 1 resultado
no_results: No se encontró nada.
more_results: Más resultados
search_failed: No se pudo cargar la búsqueda. Inténtalo de nuevo cuando tengas cobertura.

# Reading
glossary: Glosario

# Offline use
save_offline: Guardar sin conexión
saving_offline: Guardando… {percent} %
saved_offline: Esta versión está guardada en este dispositivo.
saving_failed: No se pudo guardar. Comprueba la conexión y el espacio libre.
remove_offline: Eliminar la copia
updated_offline: Las reglas se han actualizado.
reload: Recargar
