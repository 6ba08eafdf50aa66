"""The viewer. `frame.Viewer` draws everything; only `window` knows of pyglet."""
