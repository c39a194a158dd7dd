"""The JSON Schema of `book.json`. Run this package to print it."""

import json

from pydantic.json_schema import GenerateJsonSchema

from .book import StoredBook


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema() -> dict[str, object]:
    """Return the JSON Schema that the pydantic models amount to."""
    schema = StoredBook.model_json_schema(schema_generator=_WithoutFieldTitles)
    return {"$schema": GenerateJsonSchema.schema_dialect, **schema}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
