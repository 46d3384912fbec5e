"""The Python that a site ships: the Pyodide runtime, a trimmed standard library and the calculators."""
