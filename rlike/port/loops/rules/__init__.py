"""How a kernel does operators, subscripts and the commonest functions on bare floats and arrays."""
