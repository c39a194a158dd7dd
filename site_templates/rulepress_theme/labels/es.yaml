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

# Reading
glossary: Glosario

# Offline use
