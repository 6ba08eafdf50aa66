"""Lines of a constant width on the screen: marks, outlines and the grid."""
