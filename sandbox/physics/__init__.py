"""The simulation. It uses the standard library alone, and knows of no file format, language or screen."""
