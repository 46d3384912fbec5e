"""What a calculator is given: kinds of field, groups of fields, and reading what people type."""
