"""Draws a `WorldView` and its marks with OpenGL 3.3. It knows of no window."""
