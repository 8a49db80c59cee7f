//! Tile sets from a folder of OBJ files.
